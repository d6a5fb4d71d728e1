const SIZE = 4 * 16;

struct Cell {
  heat: f32,
  flow: vec3f,
}

@group(0) @binding(0) var<storage, read_write> cells: array<Cell>;

fn cool(amount: f32) -> f32 {
  return amount * 0.5;
}

@compute @workgroup_size(SIZE)
fn main(@builtin(local_invocation_index) index: u32) {
  let cell = cells[index];
  cells[index].heat   =   cool(cell.heat);
}
