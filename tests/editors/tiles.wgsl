// The side of one tile.
override TILE = 8;

var<private> table: array<f32, TILE * 2>;

@compute @workgroup_size(TILE)
fn main(@builtin(local_invocation_index) index: u32) {
  table[index] = /* 🌒🌓🌔🌕🌖🌗🌘 differ in each encoding */ weight(index);
}

// Fades with distance.
fn weight(index: u32) -> f32 {
  return 1.0 / f32(index + 1);
}
