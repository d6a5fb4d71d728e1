// Finds Bevy's materials: structs that derive `AsBindGroup`, with the shaders that they name.

#pragma once

#include "analysis/pipeline/description.h"
#include "analysis/rust/evaluator.h"

namespace wgsld::rust {

/// Those whose trait is implemented in a file.
std::vector<pipeline::Material> findMaterials(Node root, Evaluator &evaluator, Sources &sources,
                                              const Conventions &conventions);

} // namespace wgsld::rust
