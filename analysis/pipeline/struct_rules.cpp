// Whether a struct of the host's has its members where the shader looks for them. Nothing checks
// this at run time: the shader just reads other numbers.

#include "analysis/compose/from_view.h"
#include "analysis/ide/struct_layout.h"
#include "analysis/pipeline/rules.h"

namespace wgsld::pipeline {
namespace {

using llvm::StringRef;

/// As `_unused`, `pad0`, `padding` and `end_pad` are.
bool isPadding(StringRef name) {
  std::string stem = name.rtrim("_0123456789").lower();
  return name.starts_with("_") || stem == "pad" || StringRef(stem).ends_with("_pad") ||
         StringRef(stem).contains("padding");
}

std::string layoutTable(const HostType &structure) {
  constexpr size_t mostRows = 64;
  std::string table = "offset   size";
  for (const HostMember &member : llvm::ArrayRef(structure.members).take_front(mostRows))
    table += format("\n{0,6}  {1,5}  {2}", member.offset, member.type->size, member.name);
  return structure.members.size() > mostRows ? table + "\n     …" : table;
}

class StructCheck {
public:
  StructCheck(Judge &judge, const ResourceVariable &variable, bool mayPad)
      : judge_(judge), variable_(variable), mayPad_(mayPad),
        stores_(variable.shader->analysis().stores()), types_(stores_.types) {}

  /// `given` may also be one element of what the variable holds.
  void compare(const HostType &given, TypeId wanted) {
    const HostType *host = &given;
    while (host->element)
      host = host->element.get();
    std::optional<uint64_t> stride;
    for (; types_.kind(wanted) == TypeKind::Array; wanted = types_[wanted].element)
      stride = types_.stride(wanted);
    if (host->members.empty() || types_.kind(wanted) != TypeKind::Struct ||
        !compared_.insert({host, wanted.index}).second)
      return;

    std::vector<const Member *> twins = match(*host, types_.structOf(wanted));
    for (auto [member, twin] : llvm::zip(host->members, twins)) {
      if (twin != nullptr && twin->offset != member.offset) {
        report(*host, wanted, twins, member.place,
               format("`{0}` is at offset {1} here, but the shader reads `{2}` at offset {3}",
                      member.name, member.offset, stores_.symbols[twin->name], twin->offset));
        return;
      }
      if (twin != nullptr && lacksGaps(*member.type, types_[twin->type])) {
        const Type &type = types_[twin->type];
        report(*host, wanted, twins, member.place,
               format("the {0} of `{1}` are {2} bytes apart here, but {3} in the shader",
                      type.is(TypeKind::Matrix) ? "columns" : "elements", member.name,
                      member.type->size / type.count, type.size / type.count));
        return;
      }
    }
    if (stride && stride != host->size && llvm::any_of(twins, std::identity()))
      report(*host, wanted, twins, host->place,
             format("`{0}` takes {1} bytes here, but the shader's elements are {2} bytes apart",
                    host->name, host->size, *stride));
    for (auto [member, twin] : llvm::zip(host->members, twins))
      if (twin != nullptr)
        compare(*member.type, twin->type);
  }

private:
  /// As `[[f32; 3]; 3]` does for a `mat3x3f`, whose columns each take 16 bytes.
  bool lacksGaps(const HostType &host, const Type &wanted) const {
    bool isFixedArray = wanted.is(TypeKind::Array) && wanted.extent == Extent::Fixed;
    if (!wanted.is(TypeKind::Matrix) && !isFixedArray)
      return false;
    const Type &element = types_[wanted.element];
    return element.is(TypeKind::Vector) && host.size != wanted.size &&
           host.size == element.size * wanted.count;
  }

  /// The shader's member for each of the host's, or null. They go by their names, or else by their
  /// order, if each then has the size of its twin.
  std::vector<const Member *> match(const HostType &host, const StructType &wanted) const {
    llvm::StringMap<const Member *> byName;
    std::vector<const Member *> inOrder;
    for (const Member &member : wanted.members) {
      if (isPadding(stores_.symbols[member.name]))
        continue;
      byName[stores_.symbols[member.name].lower()] = &member;
      inOrder.push_back(&member);
    }

    std::vector<const Member *> named;
    std::vector<const Member *> ordered;
    size_t next = 0;
    bool doSizesAgree = true;
    for (const HostMember &member : host.members) {
      // `viewProj` is `view_proj`.
      std::string joined = StringRef(member.name).lower();
      const Member *twin = byName.lookup(joined);
      std::erase(joined, '_');
      named.push_back(twin != nullptr ? twin : byName.lookup(joined));
      ordered.push_back(isPadding(member.name) || next >= inOrder.size() ? nullptr : inOrder[next]);
      next += !isPadding(member.name);
      doSizesAgree &= !ordered.back() || types_[ordered.back()->type].size == member.type->size;
    }
    bool doNamesAgree = llvm::all_of(llvm::zip(named, ordered), [](auto twins) {
      return !std::get<0>(twins) || std::get<0>(twins) == std::get<1>(twins);
    });
    return next == inOrder.size() && doSizesAgree && doNamesAgree ? ordered : named;
  }

  /// None unless padding alone gives the host the shader's layout.
  std::optional<remedy::Pad> findPadding(const HostType &host, TypeId wanted,
                                         llvm::ArrayRef<const Member *> twins) const {
    remedy::Pad pad{host.place};
    uint64_t end = 0;
    for (auto [member, twin] : llvm::zip(host.members, twins)) {
      uint64_t offset = twin != nullptr ? twin->offset : end;
      bool fits =
          twin != nullptr ? member.type->size >= types_[twin->type].size : isPadding(member.name);
      if (!fits || offset < end || offset % member.type->alignment != 0)
        return std::nullopt;
      pad.gaps.push_back(offset - end);
      end = offset + member.type->size;
    }
    uint64_t size = types_[wanted].size;
    bool hasAll = llvm::all_of(types_.structOf(wanted).members, [&](const Member &member) {
      return isPadding(stores_.symbols[member.name]) || llvm::is_contained(twins, &member);
    });
    if (!hasAll || end > size || size % host.alignment != 0)
      return std::nullopt;
    pad.gaps.push_back(size - end);
    return pad;
  }

  void report(const HostType &host, TypeId wanted, llvm::ArrayRef<const Member *> twins,
              SourceSpan place, const std::string &message) {
    Problem &problem =
        judge_.report(DiagnosticKind::StructLayout, place, &variable_, "{0}", fromView(message));
    problem.diagnostic.severity = Severity::Warning;
    problem.advise(
        fromView(format("`{0}` has this layout here:\n{1}\nand `{2}` has this one in the "
                        "shader:\n{3}",
                        host.name, layoutTable(host), types_.name(wanted),
                        wgsld::layoutTable(types_, stores_.symbols, wanted))));
    if (std::optional<remedy::Pad> pad = findPadding(host, wanted, twins); pad && mayPad_)
      problem.offer(std::move(*pad));
  }

  Judge &judge_;
  const ResourceVariable &variable_;
  bool mayPad_;
  const Stores &stores_;
  const TypeStore &types_;
  llvm::DenseSet<std::pair<const HostType *, uint32_t>> compared_;
};

} // namespace

void checkContents(Judge &judge, const BufferBinding &binding, const ResourceVariable &variable) {
  // A size that is known means that nothing in the type is unknown.
  if (!binding.buffer || !binding.offset.is(0U) || !variable.layout.minBindingSize ||
      judge.isForBrowser())
    return;
  // Padding would move the members away from the offsets of a vertex buffer's attributes.
  StructCheck check(judge, variable, /*mayPad=*/binding.buffer->usage.lacksBits(flags::vertex.bit));
  if (binding.buffer->contents)
    check.compare(*binding.buffer->contents, variable.storedType);
  for (const BufferWrite &write : judge.program.writes)
    if (write.buffer == binding.buffer && write.contents && write.offset.is(0U))
      check.compare(*write.contents, variable.storedType);
}

} // namespace wgsld::pipeline
