//! A suite that any backend can run.
