// What the editors must colour, and indent exactly like this.
enable f16;

struct Light {
  @align(16) position: vec3f,
  colour: array<f32, 3>,
}

override COUNT = 0x1Fu;
const größe = 1.5e-3f;

@group(0) @binding(0)
var<storage, read_write> lights: array<Light>;
@group(0) @binding(1) var shadows: texture_depth_2d_array;

/* outer /* inner { */ fn hidden() */ alias Colour = vec4h;

fn shade(normal: vec3f,
         toward: vec3f) -> f32 {
  let storage = 2; // An unmatched ( or " ends here, like this -
  var total =
    dot(normal, toward)
    + größe;
  for (var i = 0; i < storage; i++) {
    if total > 1 {
      // Bright enough.
      break;
    } else {
      total *= max(
        lights[i].colour[0],
        .25,
      );
    }
  }
  return total;
}
