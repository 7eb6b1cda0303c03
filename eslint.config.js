import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['target', 'fuzz'] },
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
  { files: ['src/**'], languageOptions: { globals: globals.browser } },
  {
    files: ['src/**'],
    ignores: ['src/serve/page/engine.js'],
    rules: {
      'no-restricted-globals': ['error', { name: 'fetch', message: 'Go through engine.js.' }],
    },
  },
  { files: ['tests/**'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
