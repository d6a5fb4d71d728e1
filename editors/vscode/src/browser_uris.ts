// In a browser, files have schemes such as `vscode-vfs`, while the server finds neighbours only for
// `file:` URIs. So `scheme://authority/path` is given to it as `file:///scheme/authority/path`.

import { Uri } from 'vscode';

/** Stands for an empty authority, since a path has no empty parts. */
const noAuthority = '-';

export function toServerUri(uri: Uri): Uri {
  if (uri.scheme === 'untitled') return uri;
  return Uri.from({
    scheme: 'file',
    path: `/${uri.scheme}/${uri.authority || noAuthority}${uri.path}`,
  });
}

export function fromServerUri(uri: Uri): Uri {
  const [, scheme, authority, ...parts] = uri.path.split('/');
  if (uri.scheme !== 'file' || !scheme) return uri;
  return Uri.from({
    scheme,
    authority: authority === noAuthority ? '' : authority,
    path: `/${parts.join('/')}`,
  });
}
