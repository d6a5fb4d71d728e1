// Counts the pixels of an image by brightness. Each workgroup counts its own tile first, so that few
// atomic operations reach the buffer.

/// The length of `histogram`. It has no default, so the pipeline must give it.
override BINS: u32;

/// A workgroup covers a square of pixels with this side.
const SIDE = 16u;
const_assert SIDE * SIDE <= 256;

/// How bright red, green and blue look.
const LUMA = vec3(0.2126, 0.7152, 0.0722);

@group(0) @binding(0) var image: texture_2d<f32>;
@group(0) @binding(1) var<storage, read_write> histogram: array<atomic<u32>>;

var<workgroup> counts: array<atomic<u32>, BINS>;

fn binOf(colour: vec3f) -> u32 {
  return min(u32(dot(colour, LUMA) * f32(BINS)), BINS - 1);
}

@compute @workgroup_size(SIDE, SIDE)
fn main(@builtin(global_invocation_id) pixel: vec3u, @builtin(local_invocation_index) lane: u32) {
  if all(pixel.xy < textureDimensions(image)) {
    atomicAdd(&counts[binOf(textureLoad(image, pixel.xy, 0).rgb)], 1);
  }
  workgroupBarrier();
  for (var bin = lane; bin < BINS; bin += SIDE * SIDE) {
    atomicAdd(&histogram[bin], atomicLoad(&counts[bin]));
  }
}
