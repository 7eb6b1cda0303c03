// Has the site kept for use offline. A browser allows that only over HTTPS and on localhost.

navigator.serviceWorker?.register('service-worker.js').catch(() => {
  // The page works without it, while there is a network.
});
