// `reflect --rust`. The output needs no other crate, and has no inner attribute, so that it can be
// a module or be pasted by `include!`.

#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"
#include "server/reflect/generated_names.h"
#include "server/reflect/reflection_output.h"

#include <map>

namespace wgsld {
namespace {

using llvm::StringRef;

constexpr llvm::StringLiteral leniency =
    "#[allow(dead_code, non_camel_case_types, non_snake_case)]\n";

/// WGSL reserves most of Rust's keywords too.
std::string identifier(StringRef name) {
  bool isKeyword = llvm::is_contained({"box", "dyn", "gen", "in"}, name);
  return (isKeyword ? "r#" + name : name).str();
}

class RustStructs {
public:
  RustStructs(const Analysis &analysis, llvm::StringSet<> &taken, llvm::raw_ostream &out)
      : analysis_(analysis), types_(analysis.stores().types), names_(nameStructs(analysis, taken)),
        out_(out) {}

  void printAll() {
    for (const auto &[type, name] : names_)
      print(type, identifier(name));
  }

private:
  struct Field {
    std::string name;
    std::string type;
    uint64_t offset = 0;
    /// Empty for padding.
    std::string writtenType;
  };

  /// `size` may leave room for a fourth component of a vector.
  std::string typeOf(TypeId id, uint64_t size) const {
    const Type &type = types_[id];
    if (type.is(TypeKind::Struct))
      return identifier(names_.lookup(id));
    if (type.is(TypeKind::Atomic))
      return typeOf(type.element, size);
    if (type.is(TypeKind::Vector))
      return format("[{0}; {1}]", typeOf(type.element, 0), size / types_[type.element].size);
    if (type.is(TypeKind::Matrix) || type.is(TypeKind::Array))
      return format("[{0}; {1}]", typeOf(type.element, type.size / type.count), type.count);
    return type.is(TypeKind::F16) ? "u16" : types_.name(id);
  }

  bool isRuntimeArray(const Member &member) const {
    return types_[member.type].has(Trait::RuntimeSized);
  }

  /// Of all that comes before a runtime-sized array, as Rust rounds it up.
  uint64_t sizeOf(TypeId structure) const {
    const std::vector<Member> &members = types_.structOf(structure).members;
    if (!isRuntimeArray(members.back()))
      return types_[structure].size;
    uint64_t alignment = 1;
    for (const Member &member : llvm::drop_end(members))
      alignment = std::max(alignment, widestScalarIn(member.type));
    return llvm::alignTo(members.back().offset, alignment);
  }

  uint64_t widestScalarIn(TypeId id) const {
    const Type &type = types_[id];
    if (!type.is(TypeKind::Struct))
      return isScalar(type.kind) ? type.size : widestScalarIn(type.element);
    auto [known, isNew] = widestScalars_.try_emplace(id.index, 1);
    if (isNew)
      for (const Member &member : types_.structOf(id).members)
        known->second = std::max(known->second, widestScalarIn(member.type));
    return known->second;
  }

  std::vector<Field> fieldsOf(TypeId structure) const {
    const std::vector<Member> &members = types_.structOf(structure).members;
    llvm::StringSet<> taken;
    for (const Member &member : members)
      taken.insert(analysis_.spelling(member.name));
    std::vector<Field> fields;
    uint64_t end = 0;
    unsigned nextPadding = 0;
    auto padTo = [&](uint64_t offset) {
      std::string name;
      while (offset > end && (name.empty() || taken.contains(name)))
        name = format("_pad{0}", nextPadding++);
      if (offset > end)
        fields.push_back({name, format("[u8; {0}]", offset - end), end});
    };
    for (const Member &member : members) {
      if (isRuntimeArray(member))
        break;
      padTo(member.offset);
      uint64_t size = types_[member.type].size;
      fields.push_back({identifier(fromView(analysis_.spelling(member.name).str())),
                        typeOf(member.type, size), member.offset,
                        fromView(types_.name(member.type))});
      end = member.offset + size;
    }
    padTo(sizeOf(structure));
    return fields;
  }

  void print(TypeId structure, const std::string &name) {
    std::vector<Field> fields = fieldsOf(structure);
    out_ << "\n#[repr(C)]\n#[derive(Clone, Copy, Debug, PartialEq)]\n"
         << leniency << "pub struct " << name << " {\n";
    for (const Field &field : fields) {
      if (!field.writtenType.empty())
        out_ << format("    /// `{0}`\n", field.writtenType);
      out_ << format("    pub {0}: {1},\n", field.name, field.type);
    }

    out_ << format("}\n\nconst _: () = {{\n    assert!(::core::mem::size_of::<{0}>() == {1});\n",
                   name, sizeOf(structure));
    for (const Field &field : fields)
      if (!field.writtenType.empty())
        out_ << format("    assert!(::core::mem::offset_of!({0}, {1}) == {2});\n", name, field.name,
                       field.offset);
    out_ << "};\n\n#[allow(dead_code)]\nimpl " << name << " {\n";
    if (const Member &last = types_.structOf(structure).members.back(); isRuntimeArray(last))
      out_ << format(
          "    /// Where the elements of `{0}` start, and how far apart they are.\n"
          "    pub const ARRAY_OFFSET: u64 = {1};\n    pub const ARRAY_STRIDE: u64 = {2};\n\n",
          fromView(analysis_.spelling(last.name).str()), last.offset, types_.stride(last.type));
    out_ << R"(    // SAFETY: it holds only numbers.
    pub const ZERO: Self = unsafe { ::core::mem::zeroed() };

    pub fn as_bytes(&self) -> &[u8] {
        Self::slice_as_bytes(::core::slice::from_ref(self))
    }

    pub fn slice_as_bytes(all: &[Self]) -> &[u8] {
        // SAFETY: all padding is written out, so every byte belongs to a number.
        unsafe { ::core::slice::from_raw_parts(all.as_ptr().cast(), ::core::mem::size_of_val(all)) }
    }
}
)";
  }

  const Analysis &analysis_;
  const TypeStore &types_;
  StructNames names_;
  mutable std::map<uint32_t, uint64_t> widestScalars_;
  llvm::raw_ostream &out_;
};

void printConstants(const std::string &name, const ReflectedEntryPoint &entryPoint,
                    llvm::ArrayRef<ReflectedOverride> overrides, llvm::raw_ostream &out) {
  auto isRequired = [&](const ReflectedOverride &constant) {
    return llvm::is_contained(constant.requiredBy, entryPoint.name);
  };
  out << format("\n/// The `constants` of the {0} entry point `{1}`. `None` keeps a default.\n"
                "#[derive(Clone, Copy, Debug, {2}PartialEq)]\n{3}pub struct {4} {{\n",
                entryPoint.stage, entryPoint.name,
                llvm::any_of(overrides, isRequired) ? "" : "Default, ", leniency, name);
  for (const ReflectedOverride &constant : overrides)
    out << format(isRequired(constant) ? "    pub {0}: {1},\n" : "    pub {0}: Option<{1}>,\n",
                  identifier(constant.name), constant.type == "f16" ? "f32" : constant.type);

  out << format("}\n\n#[allow(dead_code)]\nimpl {0} {{\n"
                "    pub const ENTRY_POINT: &'static str = \"{1}\";\n\n"
                "    /// For `PipelineCompilationOptions::constants`.\n"
                "    pub fn pairs(&self) -> Vec<(&'static str, f64)> {{\n"
                "        let given: [Option<(&'static str, f64)>; {2}] = [\n",
                name, entryPoint.name, overrides.size());
  for (const ReflectedOverride &constant : overrides)
    out << format(isRequired(constant)
                      ? "            Some((\"{1}\", self.{0} as {2}f64)),\n"
                      : "            self.{0}.map(|value| (\"{1}\", value as {2}f64)),\n",
                  identifier(constant.name), constant.key, constant.type == "bool" ? "u8 as " : "");
  out << "        ];\n        given.into_iter().flatten().collect()\n    }\n}\n";
}

} // namespace

void printAsRust(const Reflection &reflection, Shader &shader, llvm::raw_ostream &out) {
  out << "// Generated by `wgsld reflect --rust`.\n";
  // The output itself needs these names.
  llvm::StringSet<> taken{"Option", "Some", "Vec", "bool", "f32", "f64", "i16",
                          "i32",    "i64",  "str", "u8",   "u16", "u32", "u64"};
  RustStructs(shader.analysis(), taken, out).printAll();
  for (const ReflectedEntryPoint &entryPoint : reflection.entryPoints)
    printConstants(nameConstantsType(entryPoint.name, taken), entryPoint, reflection.overrides,
                   out);
}

} // namespace wgsld
