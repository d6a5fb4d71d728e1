export interface Texts {
  shader: string;
  script: string;
}

export interface Example extends Texts {
  title: string;
  /** Backticks mark code. */
  lesson: string;
}

/** A script that makes a compute pipeline of the shader, with these constants. */
function scriptWith(constants: string): string {
  return `import code from './shader.wgsl?raw';

const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice();

const pipeline = device.createComputePipeline({
  layout: 'auto',
  compute: {
    module: device.createShaderModule({ code }),
    entryPoint: 'main',${constants && `\n    constants: { ${constants} },`}
  },
});
`;
}

export const examples: [Example, ...Example[]] = [
  {
    title: 'Known too late',
    lesson:
      'A `const` is known when the shader is compiled, an `override` only once a pipeline is made. Hover over the red name, then try its quick fix.',
    shader: `/// How many values each invocation blends.
override TAPS = 8u;
override GAIN = 1.0;

@group(0) @binding(0) var<storage, read_write> data: array<f32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  var window: array<f32, TAPS>;
  var sum = 0.0;
  for (var i = 0u; i < TAPS; i++) {
    window[i] = data[id.x + i];
    sum += window[i];
  }
  data[id.x] = sum * GAIN / f32(TAPS);
}
`,
    script: scriptWith('GAIN: 0.5'),
  },
  {
    title: 'A misspelt key',
    lesson:
      'The keys of `constants` must match the shader’s overrides, and the browser says so only at run time. Fix the key, then rename it with F2: both files change.',
    shader: `/// It has no default, so every pipeline must give it.
override EXPOSURE: f32;

@group(0) @binding(0) var<storage, read_write> pixels: array<vec4f>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let color = pixels[id.x].rgb * EXPOSURE;
  pixels[id.x] = vec4f(color / (1 + color), 1);
}
`,
    script: scriptWith('EXPOSUER: 1.5'),
  },
  {
    title: 'A value that fails',
    lesson:
      'This shader is valid, but its pipeline is not: wgsld works out each override with the script’s values. Try `LANES: 16` in the script.',
    shader: `const TILE = 256u;
override LANES = 64u;
override PER_LANE = TILE / LANES;

@group(0) @binding(0) var<storage, read_write> data: array<f32>;

var<workgroup> row: array<f32, PER_LANE>;

@compute @workgroup_size(LANES)
fn main(@builtin(local_invocation_index) lane: u32) {
  row[lane % PER_LANE] = data[lane];
  workgroupBarrier();
  data[lane] = row[0];
}
`,
    script: scriptWith('LANES: 0'),
  },
  {
    title: 'A buffer too small',
    lesson:
      'Four floats take 16 bytes, but a `vec3f` must start at a multiple of 16. wgsld checks each buffer against the struct that it is bound to.',
    shader: `struct Wind {
  speed: f32,
  direction: vec3f,
}

@group(0) @binding(0) var<uniform> wind: Wind;

@compute @workgroup_size(1)
fn main() {
  _ = wind.speed * wind.direction;
}
`,
    script: `${scriptWith('')}
const buffer = device.createBuffer({
  size: 4 * 4,
  usage: GPUBufferUsage.UNIFORM,
});
device.createBindGroup({
  layout: pipeline.getBindGroupLayout(0),
  entries: [{ binding: 0, resource: { buffer } }],
});
`,
  },
  {
    title: 'All is well',
    lesson:
      'An `override` may size a workgroup and its memory, while a `const` may stand anywhere. Hover over `Particle` for its layout, or break something.',
    shader: `const GRAVITY = vec3f(0, -9.81, 0);
override GROUP = 64u;
override STEP = 1.0 / 60.0;

struct Particle {
  position: vec3f,
  velocity: vec3f,
  age: f32,
}

@group(0) @binding(0) var<storage, read_write> swarm: array<Particle>;

@compute @workgroup_size(GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
  let particle = &swarm[id.x];
  particle.velocity += GRAVITY * STEP;
  particle.position += particle.velocity * STEP;
  particle.age += STEP;
}
`,
    script: scriptWith('GROUP: 128, STEP: 1 / 120'),
  },
];
