import { serve } from '../../../server/npm/src/browser.js';

// Thrown here, a failure reaches the page as an error of the worker.
serve(self).catch((error: unknown) => {
  reportError(error);
});
