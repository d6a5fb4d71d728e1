// Sums an array of floats. Each workgroup adds up one slice of `values` and writes one of `sums`,
// so the host dispatches again on the result until a single number is left.

/// Invocations in a workgroup. It must be a power of two.
override TILE = 64u;

/// How many values each invocation adds up alone, before the workgroup combines them.
const STRIDES = 4u;

@group(0) @binding(0) var<storage> values: array<f32>;
@group(0) @binding(1) var<storage, read_write> sums: array<f32>;

var<workgroup> partial: array<f32, TILE>;

@compute @workgroup_size(TILE)
fn main(@builtin(local_invocation_index) lane: u32, @builtin(workgroup_id) group: vec3u) {
  let first = group.x * TILE * STRIDES + lane;
  var sum = 0.0;
  for (var stride = 0u; stride < STRIDES; stride++) {
    sum += valueOrZero(first + stride * TILE);
  }
  partial[lane] = sum;

  // Every invocation must reach the barrier, so it stands outside the `if`.
  for (var half = TILE / 2; half > 0; half /= 2) {
    workgroupBarrier();
    if lane < half {
      partial[lane] += partial[lane + half];
    }
  }
  if lane == 0 {
    sums[group.x] = partial[0];
  }
}

/// The last slice may reach past the end of `values`.
fn valueOrZero(index: u32) -> f32 {
  if index >= arrayLength(&values) {
    return 0;
  }
  return values[index];
}
