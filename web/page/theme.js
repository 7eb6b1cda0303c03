// Light or dark: the system's choice, until the user makes one.

import { onPress } from './dom.js';

const KEY = 'nonant-theme';

export function startTheme() {
  const { dataset } = document.documentElement;
  const system = () => (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
  /** @param {(storage: Storage) => void} use */
  const withStorage = (use) => {
    try {
      use(localStorage);
    } catch {
      // Where storage is forbidden, the choice lasts as long as the page.
    }
  };
  withStorage((storage) => (dataset.theme = storage.getItem(KEY) ?? ''));
  onPress('theme', () => {
    const other = (dataset.theme || system()) === 'dark' ? 'light' : 'dark';
    const theme = (dataset.theme = other === system() ? '' : other);
    withStorage((storage) => storage.setItem(KEY, theme));
  });
}
