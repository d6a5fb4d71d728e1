#include "analysis/builtins/predeclared.h"

#include "analysis/base/differences.h"
#include "analysis/base/wording.h"

namespace wgsld {
namespace {

using Table = llvm::StringMap<Predeclared>;
using Kind = Predeclared::Kind;

template <typename Enum>
void addTerms(Table &table, Kind kind, TypeKind type = TypeKind::Error) {
  uint32_t index = 0;
  for (const Term &term : terms<Enum>())
    table[term.name] = {kind, term.description, index++, type};
}

void addVectorsAndMatrices(Table &table) {
  static constexpr std::pair<const char *, TypeId> suffixes[] = {{"", TypeId()},
                                                                 {"f", f32Type},
                                                                 {"h", scalarType(TypeKind::F16)},
                                                                 {"i", i32Type},
                                                                 {"u", u32Type}};
  for (auto [suffix, scalar] : suffixes) {
    for (uint8_t rows = 2; rows <= 4; ++rows) {
      table[format("vec{0}{1}", +rows, suffix)] = {
          Kind::Type, "A vector, with components `xyzw` or `rgba`.", 0, TypeKind::Vector, 1, rows,
          scalar};
      for (uint8_t columns = 2; columns <= 4 && scalar != i32Type && scalar != u32Type; ++columns)
        table[format("mat{0}x{1}{2}", +columns, +rows, suffix)] = {
            Kind::Type, "A matrix, sized as columns by rows and indexed by column.",
            0,          TypeKind::Matrix,
            columns,    rows,
            scalar};
    }
  }
}

void addWgpuNames(Table &table) {
  auto add = [&](llvm::StringRef name, Predeclared meaning) { table[name] = meaning; };
  auto addType = [&](llvm::StringRef name, TypeKind type, llvm::StringRef description,
                     RayStruct which = {}) {
    add(name, {Kind::Type, description, static_cast<uint32_t>(which), type});
  };
  addType("i64", TypeKind::I64, "A signed 64-bit integer, as in `1li`.");
  addType("u64", TypeKind::U64, "An unsigned 64-bit integer, as in `1lu`.");
  addType("f64", TypeKind::F64, "A 64-bit float, as in `1.0lf`.");
  addType("i16", TypeKind::I16, "A signed 16-bit integer.");
  addType("u16", TypeKind::U16, "An unsigned 16-bit integer.");
  for (uint8_t size : {8, 16})
    add(format("coop_mat{0}x{0}", +size),
        {Kind::Type, "A matrix that the invocations of a subgroup hold together.", 0,
         TypeKind::CooperativeMatrix, size, size});
  addType("binding_array", TypeKind::BindingArray,
          "Many textures, samplers or buffers at one binding.");
  addType("ray_query", TypeKind::RayQuery, "The state of a ray that is being traced.");
  addType("acceleration_structure", TypeKind::AccelerationStructure, "A scene to trace rays in.");
  addType("RayDesc", TypeKind::Struct, "A ray, and what it may hit.", RayStruct::Description);
  addType("RayIntersection", TypeKind::Struct, "Where a ray hit.", RayStruct::Intersection);
  add("push_constant", {Kind::AddressSpace, "The older name of `immediate`.",
                        static_cast<uint32_t>(AddressSpace::Immediate)});
  add(formatName(r64uint),
      {Kind::TexelFormat, "A texel format for 64-bit atomics.", static_cast<uint32_t>(r64uint)});

  add("rg11b10float",
      {Kind::TexelFormat, "The older name of `rg11b10ufloat`.", table["rg11b10ufloat"].index});

  uint32_t flag = 0;
  for (const char *name : {"NONE", "FORCE_OPAQUE", "FORCE_NO_OPAQUE", "TERMINATE_ON_FIRST_HIT",
                           "SKIP_CLOSEST_HIT_SHADER", "CULL_BACK_FACING", "CULL_FRONT_FACING",
                           "CULL_OPAQUE", "CULL_NO_OPAQUE", "SKIP_TRIANGLES", "SKIP_AABBS"})
    add(format("RAY_FLAG_{0}", name),
        {Kind::Constant, "A flag of a `RayDesc`.", std::exchange(flag, std::max(1U, 2 * flag))});
  uint32_t kind = 0;
  for (const char *name : {"NONE", "TRIANGLE", "GENERATED", "AABB"})
    add(format("RAY_QUERY_INTERSECTION_{0}", name),
        {Kind::Constant, "A `kind` of `RayIntersection`.", kind++});
}

Table makeTable() {
  Table table;
  auto addType = [&](llvm::StringRef name, TypeKind type, llvm::StringRef description) {
    table[name] = {Kind::Type, description, 0, type};
  };
  addType("bool", TypeKind::Bool, "`true` or `false`. It cannot be shared with the host.");
  addType("i32", TypeKind::I32, "A signed 32-bit integer.");
  addType("u32", TypeKind::U32, "An unsigned 32-bit integer.");
  addType("f32", TypeKind::F32, "A 32-bit float.");
  addType("f16", TypeKind::F16, "A 16-bit float. It needs `enable f16;`.");
  addType("array", TypeKind::Array,
          "Elements of one type. With no count, it fills the rest of a storage buffer.");
  addType("atomic", TypeKind::Atomic,
          "An integer that invocations share safely through the atomic builtins.");
  addType("buffer", TypeKind::Buffer, "Raw bytes, to be used through `bufferView`.");
  addType("ptr", TypeKind::Pointer, "The place of a value in an address space, made with `&`.");
  addType("sampler", TypeKind::Sampler, "Says how a texture is filtered and repeated.");
  addType("sampler_comparison", TypeKind::ComparisonSampler,
          "A sampler that compares depths, as for shadows.");
  addVectorsAndMatrices(table);
  addTerms<TextureKind>(table, Kind::Type, TypeKind::Texture);

  addTerms<AddressSpace>(table, Kind::AddressSpace);
  table.erase(nameOf(AddressSpace::Handle));
  table.erase(nameOf(AddressSpace::Unknown));
  addTerms<Access>(table, Kind::Access);
  addTerms<TexelFormat>(table, Kind::TexelFormat);

  table["bitcast"] = {Kind::Bitcast, "Reads the same bits as another type of the same size."};
  uint32_t index = 0;
  for (const BuiltinFunction &function : allBuiltins())
    table[function.name] = {Kind::Function, function.description, index++};
  addWgpuNames(table);
  for (auto &entry : table)
    entry.second.difference = findWordRow(WordKind::Name, entry.first());
  return table;
}

} // namespace

bool Predeclared::existsIn(Target target) const {
  return target == Target::Wgpu || difference == nullptr || difference->isInBrowser;
}

const llvm::StringMap<Predeclared> &predeclaredNames() {
  static const Table table = makeTable();
  return table;
}

const Predeclared *findPredeclared(llvm::StringRef name, Target target) {
  auto found = predeclaredNames().find(name);
  return found == predeclaredNames().end() || !found->second.existsIn(target) ? nullptr
                                                                              : &found->second;
}

} // namespace wgsld
