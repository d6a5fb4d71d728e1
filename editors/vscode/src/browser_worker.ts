// The worker in which the server runs in a browser.

import { serve } from '../../../server/npm/src/port_server.js';

/** The one message that the worker itself gets. */
export interface WorkerSetup {
  module: ArrayBuffer;
  port: MessagePort;
}

self.onmessage = ({ data: { module, port } }: MessageEvent<WorkerSetup>) => {
  serve(() => WebAssembly.compile(module), port).catch((error: unknown) => {
    reportError(error);
  });
};
