#include "analysis/builtins/predeclared.h"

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
  addTerms<Access>(table, Kind::Access);
  addTerms<TexelFormat>(table, Kind::TexelFormat);

  table["bitcast"] = {Kind::Bitcast, "Reads the same bits as another type of the same size."};
  uint32_t index = 0;
  for (const BuiltinFunction &function : allBuiltins())
    table[function.name] = {Kind::Function, function.description, index++};
  return table;
}

} // namespace

const llvm::StringMap<Predeclared> &predeclaredNames() {
  static const Table table = makeTable();
  return table;
}

const Predeclared *findPredeclared(llvm::StringRef name) {
  auto found = predeclaredNames().find(name);
  return found == predeclaredNames().end() ? nullptr : &found->second;
}

} // namespace wgsld
