// Runs every tier of tests. A tier that cannot run counts as failed.
import { main, runBin, runScript } from './run.js';

const tiers: Record<string, () => void> = {
  unit: () => runScript('test:unit'),
  host: () => runBin('tsx', 'tsx', ['scripts/test-host.ts']),
  browser: () => runScript('test:browser', { ...process.env, LOGITLAB_PACKAGED: '1' }),
};

function passes(tier: string): boolean {
  try {
    tiers[tier]();
    return true;
  } catch {
    // The tier has printed why.
    return false;
  }
}

await main(() => {
  runScript('package');
  const failed = Object.keys(tiers).filter((tier) => !passes(tier));
  if (failed.length > 0) throw new Error(`These tests failed or could not run: ${failed.join(', ')}.`);
  console.log(`\nAll tests passed: ${Object.keys(tiers).join(', ')}.`);
});
