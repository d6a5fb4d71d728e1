// The attributes and their defaults are those in the documentation of Bevy's `AsBindGroup`.

#include "analysis/rust/materials.h"

#include "analysis/files/paths.h"
#include "analysis/pipeline/binding_type.h"
#include "analysis/pipeline/flags.h"
#include "analysis/rust/wgpu.h"

namespace wgsld::rust {
namespace {

using llvm::StringRef;
using pipeline::BindingKind;
using pipeline::BindingLayout;
using pipeline::known;

/// The tokens of an attribute such as `#[texture(1, dimension = "2d_array")]`.
class Arguments {
public:
  explicit Arguments(Node attribute) : words_(attribute["arguments"].children()) {}

  StringRef first() const { return words_.empty() ? "" : words_.front().text(); }
  bool has(StringRef key) const { return find(key) != words_.end(); }
  /// What follows a key: its value, or its parentheses.
  StringRef after(StringRef key, StringRef byDefault) const {
    const Node *found = find(key);
    return words_.end() - found > 1 ? found[1].text().trim('"') : byDefault;
  }

private:
  const Node *find(StringRef key) const {
    return llvm::find_if(words_, [&](Node word) { return word.text() == key; });
  }

  llvm::SmallVector<Node, 4> words_;
};

pipeline::EnumField wordFor(StringRef written) {
  std::string word = written == "s_int" ? "sint" : written == "u_int" ? "uint" : written.str();
  std::ranges::replace(word, '_', '-');
  return known(word);
}

/// None for an attribute that binds nothing.
std::optional<BindingLayout> layoutOf(StringRef attribute, const Arguments &arguments) {
  if (attribute == "uniform")
    return BindingLayout{BindingKind::Buffer, wordFor("uniform")};
  if (attribute == "storage")
    return BindingLayout{BindingKind::Buffer,
                         wordFor(arguments.has("read_only") ? "read-only-storage" : "storage")};
  if (attribute == "sampler")
    return BindingLayout{BindingKind::Sampler,
                         wordFor(arguments.after("sampler_type", "filtering"))};
  pipeline::EnumField dimension = wordFor(arguments.after("dimension", "2d"));
  if (attribute == "texture")
    return BindingLayout{.kind = BindingKind::Texture,
                         .type = wordFor(arguments.after("sample_type", "float")),
                         .viewDimension = dimension,
                         .multisampled = known(arguments.after("multisampled", "") == "true")};
  if (attribute != "storage_texture")
    return std::nullopt;
  StringRef format = textureFormatOf(arguments.after("image_format", "Rgba8Unorm"));
  return BindingLayout{BindingKind::StorageTexture,
                       known(wordOf(arguments.after("access", "ReadWrite"))), dimension,
                       format.empty() ? pipeline::EnumField() : known(format.str())};
}

uint64_t visibilityOf(StringRef attribute, const Arguments &arguments) {
  StringRef stages =
      arguments.after("visibility", attribute == "storage_texture" ? "compute" : "vertex fragment");
  uint64_t bits = 0;
  for (ShaderStage stage : eachStage)
    if (stages.contains(nameOf(stage)) || stages.contains("all"))
      bits |= pipeline::flagOf(stage).bit;
  return bits;
}

/// False if the struct's bindings depend on the platform, as those of a bindless one do.
bool readEntries(Node structure, pipeline::Material &material) {
  llvm::SmallVector<Node, 4> owners = operandsOf(structure["body"]);
  owners.push_back(structure);
  for (Node owner : owners) {
    for (Node attribute : attributesOf(owner)) {
      StringRef name = attribute.firstChild().text();
      if (name == "bindless" || name == "data")
        return false;
      Arguments arguments(attribute);
      std::optional<BindingLayout> layout = layoutOf(name, arguments);
      uint64_t binding = 0;
      if (name == "cfg_attr" || (layout && arguments.first().getAsInteger(10, binding)))
        material.isComplete = false;
      else if (layout)
        material.entries.push_back(
            {{attribute.place()},
             pipeline::LayoutEntry{known(binding), known(visibilityOf(name, arguments)),
                                   known(*layout)}});
    }
  }
  return true;
}

/// Bevy looks in `assets`, beside the manifest of the package that is run.
FileId findAsset(StringRef from, StringRef path, Sources &sources) {
  for (StringRef folder = folderOf(from); !folder.empty(); folder = folderOf(folder))
    if (sources.find(joinPath(folder, "Cargo.toml")))
      return sources.find(joinPath(folder, "assets/" + path));
  return {};
}

/// None for a trait that is no material's.
std::optional<uint32_t> groupOf(StringRef trait, const Conventions &conventions) {
  // Bevy 0.17, which came with wgpu 26, moved the materials of 3D.
  constexpr unsigned firstWithFourGroups = 26;
  if (trait == "Material" || trait == "MaterialExtension")
    return conventions.nagaVersion >= firstWithFourGroups ? 3 : 2;
  if (trait == "Material2d" || trait == "UiMaterial")
    return trait == "Material2d" ? 2 : 1;
  return std::nullopt;
}

} // namespace

std::vector<pipeline::Material> findMaterials(Node root, Evaluator &evaluator, Sources &sources,
                                              const Conventions &conventions) {
  std::vector<pipeline::Material> found;
  for (ShaderStage stage : {ShaderStage::Vertex, ShaderStage::Fragment}) {
    for (Node function : File::of(root).itemsNamed(nameOf(stage).str() + "_shader")) {
      evaluator.startQuestion();
      Node block = function.parent().parent();
      StringRef trait = lastNameOf(block["trait"]);
      std::optional<uint32_t> group = groupOf(trait, conventions);
      Node structure = group ? evaluator.names().ofType(block["type"]).item : Node();
      if (!derives(structure, "AsBindGroup"))
        continue;
      host::Value path = evaluator.evaluate({function["body"]}).shared();
      pipeline::Material material{
          .name = structure["name"].text().str(),
          .place = structure["name"].place(),
          .shader =
              path.string() ? findAsset(root.script().path(), *path.string(), sources) : FileId(),
          .stage = stage,
          .group = *group,
          .isComplete = trait != "MaterialExtension"};
      if (material.shader && readEntries(structure, material))
        found.push_back(std::move(material));
    }
  }
  return found;
}

} // namespace wgsld::rust
