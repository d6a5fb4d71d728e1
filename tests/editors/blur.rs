const CODE: &str = r#"
override RADIUS = 4u;
@compute @workgroup_size(RADIUS) fn blur() {}
"#;

pub fn make(device: &wgpu::Device) -> wgpu::ComputePipeline {
    let module = device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(CODE.into()),
    });
    device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &module,
        entry_point: Some("blurr"),
        compilation_options: wgpu::PipelineCompilationOptions {
            constants: &[("RADIUS", 8.0)],
            ..Default::default()
        },
        cache: None,
    })
}
