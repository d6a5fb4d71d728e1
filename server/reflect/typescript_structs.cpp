#include "analysis/base/wording.h"
#include "analysis/compose/from_view.h"
#include "server/reflect/generated_names.h"
#include "server/reflect/typescript.h"

#include "llvm/ADT/StringExtras.h"

namespace wgsld {
namespace {

/// `DataView` has `setFloat16` only in recent engines.
constexpr llvm::StringLiteral halfFunction = R"(
/** The bits of the nearest 16-bit float. */
function toHalf(value: number): number {
  if (Number.isNaN(value)) return 0x7e00;
  const sign = value < 0 || Object.is(value, -0) ? 0x8000 : 0;
  const size = Math.abs(value);
  if (size >= 65520) return sign | 0x7c00;
  const exponent = Math.max(Math.floor(Math.log2(size)), -14);
  const steps = size / 2 ** (exponent - 10);
  const rounded = steps % 1 === 0.5 ? 2 * Math.round(steps / 2) : Math.round(steps);
  return sign | (((exponent + 14) << 10) + rounded);
}
)";

class StructPrinter {
public:
  StructPrinter(const Analysis &analysis, llvm::raw_ostream &out)
      : analysis_(analysis), types_(analysis.stores().types), out_(out) {}

  void printAll() {
    llvm::StringSet<> taken;
    names_ = nameStructs(analysis_, taken);
    for (const auto &[type, name] : names_)
      print(type, name);
    if (usesHalves_)
      out_ << halfFunction;
  }

private:
  std::string nameOf(const Member &member) const {
    return fromView(analysis_.spelling(member.name).str());
  }

  void print(TypeId type, const std::string &name) {
    const std::vector<Member> &members = types_.structOf(type).members;
    out_ << format("\n/** In bytes.{0} */\nexport const {1}Layout = {{\n  size: {2},\n  alignment: "
                   "{3},\n  offsets: {{\n",
                   types_[type].has(Trait::RuntimeSized)
                       ? " The size is with one element in the last array."
                       : "",
                   name, types_[type].size, types_[type].alignment);
    for (const Member &member : members)
      out_ << format("    {0}: {1},\n", propertyName(nameOf(member)), member.offset);
    out_ << format("  },\n} as const;\n\nexport interface {0}Value {{\n", name);
    for (const Member &member : members)
      out_ << format("  /** {0} */\n  {1}: {2};\n", fromView(types_.name(member.type)),
                     propertyName(nameOf(member)), valueType(member.type));

    out_ << format(
        "}\n\nexport function write{0}(view: DataView, offset: number, value: {0}Value): void {{\n",
        name);
    for (const Member &member : members) {
      std::string key = nameOf(member);
      printWrite(member.type, format("offset + {0}", member.offset),
                 format(llvm::isASCII(key) ? "value.{0}" : "value['{0}']", key), 0);
    }
    out_ << "}\n";
  }

  std::string valueType(TypeId id) const {
    const Type &type = types_[id];
    if (type.is(TypeKind::Struct))
      return names_.lookup(id) + "Value";
    if (type.is(TypeKind::Array))
      return format("ArrayLike<{0}>", valueType(type.element));
    if (type.is(TypeKind::Atomic))
      return valueType(type.element);
    if (type.is(TypeKind::Vector) || type.is(TypeKind::Matrix))
      return format("ArrayLike<{0}>", valueType(types_.scalarOf(id)));
    return type.is(TypeKind::I64) || type.is(TypeKind::U64) ? "bigint" : "number";
  }

  /// Opens a loop, whose body is the next statement. Gives its counter.
  std::string printLoop(const std::string &count, unsigned depth) {
    std::string counter = format("i{0}", depth);
    out_.indent(2 * depth + 2) << format("for (let {0} = 0; {0} < {1}; {0}++)\n", counter, count);
    return counter;
  }

  void printWrite(TypeId id, const std::string &offset, const std::string &value, unsigned depth) {
    const Type &type = types_[id];
    if (type.is(TypeKind::Atomic)) {
      printWrite(type.element, offset, value, depth);
    } else if (type.is(TypeKind::Struct)) {
      out_.indent(2 * depth + 2) << format("write{0}(view, {1}, {2});\n", names_.lookup(id), offset,
                                           value);
    } else if (type.is(TypeKind::Matrix)) {
      // Its columns may come with or without their padding.
      const Type &column = types_[type.element];
      std::string x = printLoop(std::to_string(type.count), depth);
      std::string y = printLoop(std::to_string(column.count), depth + 1);
      printWrite(column.element,
                 format("{0} + {1} * {2} + {3} * {4}", offset, type.size / type.count, x,
                        types_[column.element].size, y),
                 format("{0}[({0}.length / {1}) * {2} + {3}]!", value, type.count, x, y),
                 depth + 2);
    } else if (type.is(TypeKind::Vector) || type.is(TypeKind::Array)) {
      std::string count = std::to_string(type.count);
      if (type.is(TypeKind::Array))
        count = format(type.extent == Extent::Fixed ? "Math.min({0}.length, {1})" : "{0}.length",
                       value, count);
      std::string index = printLoop(count, depth);
      uint64_t stride = type.is(TypeKind::Array) ? types_.stride(id) : types_[type.element].size;
      printWrite(type.element, format("{0} + {1} * {2}", offset, stride, index),
                 format("{0}[{1}]!", value, index), depth + 1);
    } else {
      usesHalves_ |= type.is(TypeKind::F16);
      out_.indent(2 * depth + 2) << format(
          "view.{0}({1}, {2}, true);\n", setterOf(type.kind), offset,
          type.is(TypeKind::F16) ? format("toHalf({0})", value) : value);
    }
  }

  static const char *setterOf(TypeKind scalar) {
    switch (scalar) {
    case TypeKind::I16:
      return "setInt16";
    case TypeKind::U16:
      return "setUint16";
    case TypeKind::I32:
      return "setInt32";
    case TypeKind::U32:
      return "setUint32";
    case TypeKind::I64:
      return "setBigInt64";
    case TypeKind::U64:
      return "setBigUint64";
    case TypeKind::F16:
      return "setUint16";
    case TypeKind::F64:
      return "setFloat64";
    default:
      return "setFloat32";
    }
  }

  const Analysis &analysis_;
  const TypeStore &types_;
  llvm::raw_ostream &out_;
  StructNames names_;
  bool usesHalves_ = false;
};

} // namespace

void printStructs(Shader &shader, llvm::raw_ostream &out) {
  StructPrinter(shader.analysis(), out).printAll();
}

} // namespace wgsld
