import * as monaco from './monaco.js';

/** Each has a colour for the light theme, and one for the dark. */
const tokenColors: Record<string, [string, string]> = {
  comment: ['6b7280', '8a92a8'],
  keyword: ['7c3aed', 'c4a5ff'],
  string: ['137a45', '8fd9a8'],
  number: ['137a45', '8fd9a8'],
  annotation: ['8a5a9e', 'd7a6e8'],
  decorator: ['8a5a9e', 'd7a6e8'],
  type: ['0e7490', '67d4e8'],
  struct: ['0e7490', '67d4e8'],
  'variable.predefined': ['0e7490', '67d4e8'],
  function: ['1d4ed8', '8ab4ff'],
  variable: ['1c2030', 'e2e5ee'],
  // The server's kinds for a `const` and an `override`, which must be easy to tell apart.
  'variable.declaration.static.const': ['be185d', 'ff9ecb'],
  'variable.static.const': ['be185d', 'ff9ecb'],
  macro: ['c2410c', 'ffb070'],
};

/** Follows the system's choice of light or dark. */
export function applyTheme(): void {
  const prefersDark = matchMedia('(prefers-color-scheme: dark)');
  prefersDark.onchange = apply;
  apply();

  function apply() {
    const isDark = prefersDark.matches;
    monaco.editor.defineTheme('wgsld', {
      base: isDark ? 'vs-dark' : 'vs',
      inherit: true,
      rules: Object.entries(tokenColors).map(([token, [light, dark]]) => ({
        token,
        foreground: isDark ? dark : light,
      })),
      colors: {
        'editor.background': isDark ? '#181b24' : '#ffffff',
        'editorLineNumber.foreground': isDark ? '#596078' : '#a3a8b8',
      },
    });
    monaco.editor.setTheme('wgsld');
  }
}
