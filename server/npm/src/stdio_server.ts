// The language server on standard input and output.

import type { Core, Machine } from './core.js';
import { Driver } from './driver.js';
import { attempt } from './node_disk.js';

const timeBetweenClientChecks = 250;

export function serveStandardStreams(core: Core, machine: Machine): void {
  const { stdin, stdout, stderr } = process;
  const server = new core.Server(machine, (body) => {
    stdout.write(
      Buffer.concat([Buffer.from(`Content-Length: ${String(body.length)}\r\n\r\n`), body]),
    );
  });

  let clientWatch: NodeJS.Timeout | undefined;
  const driver = new Driver(server, {
    soon: setImmediate,
    afterStep() {
      if (stdin.isPaused() && !server.isFlooded()) stdin.resume();
      if (!clientWatch && server.clientProcess() > 0)
        clientWatch = watchClient(server.clientProcess(), () => {
          stderr.write("wgsld: the client's process has ended\n");
          // Output that is waiting may never be read.
          process.exit(server.wasShutDown() ? 0 : 1);
        });
    },
    onFailure(error) {
      throw error;
    },
    onEnd() {
      process.exitCode = server.wasShutDown() ? 0 : 1;
      stdin.destroy();
    },
  });

  const receive = (bytes: Uint8Array = new Uint8Array()) => {
    server.receiveStream(bytes);
    if (server.isFlooded()) stdin.pause();
    driver.wake();
  };
  stdin.on('data', receive);
  // A failed read counts as the end of input: either way the client is gone.
  for (const event of ['end', 'error'])
    stdin.on(event, () => {
      receive();
    });
}

/** The end of the input does not always show a death, since a child may have inherited the pipe. */
function watchClient(id: number, onDeath: () => void): NodeJS.Timeout {
  // A client outside the server's container or machine is never visible, and so never dies.
  const wasVisible = isAlive(id);
  return setInterval(() => {
    if (wasVisible && !isAlive(id)) onDeath();
  }, timeBetweenClientChecks).unref();
}

function isAlive(id: number): boolean {
  const probe = attempt(() => process.kill(id, 0));
  return !('error' in probe) || probe.error === 'EPERM';
}
