// Draws a textured mesh under a few point lights. One module serves a matte and a glossy pipeline.

/// It sizes an array in a uniform buffer, so it cannot be an override.
const MAX_LIGHTS = 8u;

/// Whether surfaces have highlights.
@id(0) override GLOSSY = true;
/// The higher it is, the smaller the highlights.
@id(1) override SHININESS = 32.0;

struct Light {
  position: vec3f,
  /// The distance at which it has faded out.
  range: f32,
  colour: vec3f,
}

struct Scene {
  clipFromWorld: mat4x4f,
  eye: vec3f,
  lightCount: u32,
  ambient: vec3f,
  lights: array<Light, MAX_LIGHTS>,
}

struct Vertex {
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

struct Surface {
  @builtin(position) clip: vec4f,
  @location(0) position: vec3f,
  @location(1) normal: vec3f,
  @location(2) uv: vec2f,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(1) @binding(0) var<uniform> worldFromModel: mat4x4f;
@group(1) @binding(1) var paint: texture_2d<f32>;
@group(1) @binding(2) var paintSampler: sampler;

@vertex
fn place(vertex: Vertex) -> Surface {
  let position = worldFromModel * vec4(vertex.position, 1);
  let normal = worldFromModel * vec4(vertex.normal, 0);
  return Surface(scene.clipFromWorld * position, position.xyz, normal.xyz, vertex.uv);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
  let base = textureSample(paint, paintSampler, surface.uv);
  var colour = scene.ambient * base.rgb;
  for (var i = 0u; i < min(scene.lightCount, MAX_LIGHTS); i++) {
    colour += reflected(scene.lights[i], surface, base.rgb);
  }
  return vec4(colour, base.a);
}

/// How much of one light the surface sends to the eye.
fn reflected(light: Light, surface: Surface, base: vec3f) -> vec3f {
  let normal = normalize(surface.normal);
  let toLight = normalize(light.position - surface.position);
  var share = base * saturate(dot(normal, toLight));
  if GLOSSY {
    let halfway = normalize(toLight + normalize(scene.eye - surface.position));
    share += pow(saturate(dot(normal, halfway)), SHININESS);
  }
  let fade = 1 - smoothstep(0, light.range, distance(light.position, surface.position));
  return light.colour * share * fade;
}
