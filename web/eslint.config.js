import js from '@eslint/js';
import globals from 'globals';

export default [
  js.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'no-var': 'error',
      'prefer-const': 'error',
      // Titles and rules are users' text, and must never be parsed as markup.
      'no-restricted-properties': [
        'error',
        ...['innerHTML', 'outerHTML', 'insertAdjacentHTML'].map((property) => ({ property })),
      ],
    },
  },
  { files: ['page/**', 'package/**', 'static/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['page/**'],
    ignores: ['page/transport.js'],
    rules: {
      'no-restricted-globals': ['error', { name: 'fetch', message: 'Go through engine.js.' }],
    },
  },
  { files: ['assemble.js'], languageOptions: { globals: globals.node } },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
