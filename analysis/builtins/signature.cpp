#include "analysis/builtins/signature.h"

#include "analysis/base/wording.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/ErrorHandling.h"

namespace wgsld {
namespace {

using Shape = Pattern::Shape;

ScalarSet scalarsNamed(llvm::StringRef name) {
  using enum TypeKind;
  return llvm::StringSwitch<ScalarSet>(name)
      .Case("AbstractInt", {AbstractInt})
      .Case("AbstractFloat", {AbstractFloat})
      .Case("i32", {I32})
      .Case("u32", {U32})
      .Case("f32", {F32})
      .Case("f16", {F16})
      .Case("bool", {Bool})
      .Case("i64", {I64})
      .Case("u64", {U64})
      .Case("word", {I32, U32, I64, U64, I16, U16})
      .Case("integer", {AbstractInt, I32, U32, I64, U64, I16, U16})
      .Case("float", {AbstractFloat, F32, F16, F64})
      .Case("signed", {AbstractInt, I32, I64, I16, AbstractFloat, F32, F16, F64})
      .Case("concrete", {I32, U32, I64, U64, I16, U16, F32, F16, F64})
      .Case("number", {AbstractInt, I32, U32, I64, U64, I16, U16, AbstractFloat, F32, F16, F64})
      .Default({});
}

class SignatureParser {
public:
  SignatureParser(llvm::StringRef text, bool isVectorForm)
      : rest_(text), isVectorForm_(isVectorForm) {}

  Signature signature() {
    Signature parsed{.isVectorForm = isVectorForm_, .hasTemplateArgument = accept("<X>")};
    expect("(");
    while (!accept(")")) {
      Parameter &parameter = parsed.parameters.emplace_back();
      parameter.mustBeConst = accept("const ");
      parameter.mustBeUniform = accept("uniform ");
      parameter.name = word();
      hasOptional |= accept("?");
      expect(":");
      parameter.pattern = pattern(parameter.type);
      accept(",");
    }
    if (accept("->"))
      parsed.result = pattern(parsed.resultType);
    require(rest_.trim().empty());
    return parsed;
  }

  ScalarSet scalars() {
    ScalarSet set;
    if (accept("T"))
      return set;
    do
      set |= scalarsNamed(word());
    while (accept("|"));
    require(!set.empty());
    return set;
  }

  bool hasOptional = false;
  bool hasV = false;

private:
  bool accept(llvm::StringRef token) {
    rest_ = rest_.drop_while([](char letter) { return letter == ' '; });
    return !rest_.empty() && rest_.front() == token.front() && rest_.consume_front(token);
  }

  void require(bool holds) const {
    if (!holds)
      llvm::report_fatal_error("malformed builtin signature before: " + rest_);
  }

  void expect(llvm::StringRef token) { require(accept(token)); }

  llvm::StringRef word() {
    rest_ = rest_.ltrim();
    llvm::StringRef taken = rest_.take_while([](char c) { return llvm::isAlnum(c) || c == '_'; });
    rest_ = rest_.drop_front(taken.size());
    require(!taken.empty());
    return taken;
  }

  template <typename Enum, typename Bits>
  void alternatives(EnumSet<Enum, Bits> &set) {
    do {
      std::optional<Enum> value = findTerm<Enum>(word());
      require(value.has_value());
      set.insert(*value);
    } while (accept("|"));
  }

  Pattern pattern(llvm::StringRef &written) {
    llvm::StringRef start = rest_.ltrim();
    Pattern parsed;
    fill(parsed);
    written = start.drop_back(rest_.size()).rtrim();
    return parsed;
  }

  void fill(Pattern &parsed) {
    if (accept("ptr<")) {
      alternatives(parsed.spaces);
      expect(",");
      fill(parsed);
      parsed.accesses = {Access::ReadWrite};
      if (!accept(", read_write"))
        parsed.accesses.insert(Access::Read);
      expect(">");
    } else if (accept("atomic<")) {
      parsed.isAtomic = true;
      fill(parsed);
      expect(">");
    } else if (std::optional<StructType::Origin> origin = resultStruct()) {
      fill(parsed);
      parsed.shape = Shape::ResultStruct;
      parsed.origin = *origin;
      expect(">");
    } else if (accept("coop_mat")) {
      parsed.shape = Shape::CooperativeMatrix;
      if (accept("<")) {
        alternatives(parsed.roles);
        expect(">");
      }
    } else if (rest_.starts_with("texture_")) {
      fillTexture(parsed);
    } else if (std::optional<Shape> shape = plainShape()) {
      parsed.shape = *shape;
    } else {
      fillNumeric(parsed);
    }
  }

  std::optional<StructType::Origin> resultStruct() {
    if (accept("__frexp_result<"))
      return StructType::Origin::Frexp;
    if (accept("__modf_result<"))
      return StructType::Origin::Modf;
    if (accept("__atomic_compare_exchange_result<"))
      return StructType::Origin::CompareExchange;
    return std::nullopt;
  }

  std::optional<Shape> plainShape() {
    static constexpr std::pair<llvm::StringRef, Shape> shapes[] = {
        {"sampler_comparison", Shape::ComparisonSampler},
        {"sampler", Shape::Sampler},
        {"array<E>", Shape::RuntimeArray},
        {"array<vec3<f32>, 3>", Shape::Triangle},
        {"buffer", Shape::Buffer},
        {"ray_query", Shape::RayQuery},
        {"acceleration_structure", Shape::AccelerationStructure},
        {"RayDesc", Shape::RayDescription},
        {"RayIntersection", Shape::RayIntersection},
        {"A", Shape::AnyConstructible},
        {"X", Shape::TemplateArgument}};
    for (auto [name, shape] : shapes)
      if (!rest_.starts_with("Abstract") && accept(name))
        return shape;
    return std::nullopt;
  }

  void fillTexture(Pattern &parsed) {
    parsed.shape = Shape::Texture;
    alternatives(parsed.textures);
    if (!accept("<")) {
      parsed.scalars = {TypeKind::I32, TypeKind::U32, TypeKind::U64, TypeKind::F32};
      return;
    }
    parsed.scalars = scalars();
    if (accept(","))
      alternatives(parsed.accesses);
    expect(">");
  }

  void fillNumeric(Pattern &parsed) {
    parsed.shape = Shape::Scalar;
    if (accept("V")) {
      hasV = true;
      if (isVectorForm_) {
        parsed.shape = Shape::Vector;
        parsed.width = sizeNames.find('N');
      }
    } else if (rest_.starts_with("vec") || rest_.starts_with("mat")) {
      llvm::StringRef name = word();
      parsed.shape = name.starts_with("vec") ? Shape::Vector : Shape::Matrix;
      parsed.width = sizeNames.find(name[3]);
      parsed.rows = sizeNames.find(name.back());
    } else {
      parsed.scalars = scalars();
      return;
    }
    if (accept("<")) {
      parsed.scalars = scalars();
      expect(">");
    }
  }

  llvm::StringRef rest_;
  bool isVectorForm_;
};

} // namespace

std::vector<Signature> parseSignatures(llvm::StringRef overloads) {
  std::vector<Signature> signatures;
  ScalarSet scalars;
  for (llvm::StringRef text : llvm::split(overloads, ';')) {
    text = text.trim();
    if (text.consume_front("T:")) {
      scalars = SignatureParser(text, false).scalars();
      continue;
    }
    for (bool isVectorForm : {false, true}) {
      SignatureParser parser(text, isVectorForm);
      Signature signature = parser.signature();
      signature.scalars = scalars;
      if (parser.hasOptional)
        signatures.emplace_back(signature).parameters.pop_back();
      signatures.push_back(std::move(signature));
      if (!parser.hasV)
        break;
    }
  }
  return signatures;
}

std::optional<unsigned> Signature::findParameter(llvm::StringRef name) const {
  for (unsigned i = 0; i < parameters.size(); ++i)
    if (parameters[i].name == name)
      return i;
  return std::nullopt;
}

std::string Signature::spell(llvm::StringRef type) const {
  auto [before, after] = type.split('V');
  if (before.size() == type.size())
    return type.str();
  llvm::StringRef scalar = "T";
  if (after.consume_front("<"))
    std::tie(scalar, after) = after.split('>');
  return format(isVectorForm ? "{0}vecN<{1}>{2}" : "{0}{1}{2}", before, scalar, after);
}

std::string Signature::toString(llvm::StringRef name) const {
  llvm::SmallVector<std::string> listed;
  for (const Parameter &parameter : parameters)
    listed.push_back(format("{0}: {1}", parameter.name, spell(parameter.type)));
  std::string rest = format("{0}({1})", hasTemplateArgument ? "<X>" : "", llvm::join(listed, ", "));
  if (!resultType.empty())
    rest += " -> " + spell(resultType);
  if (llvm::StringRef(rest).contains('T')) {
    listed.clear();
    // The scalars that only wgpu has there are left out.
    for (TypeKind kind : {TypeKind::I32, TypeKind::U32, TypeKind::F32, TypeKind::F16,
                          TypeKind::Bool, TypeKind::AbstractInt, TypeKind::AbstractFloat})
      if (scalars.contains(kind) && (kind != TypeKind::F32 || !parameters.front().pattern.isAtomic))
        listed.emplace_back(scalarName(kind));
    rest += ", where T is " + llvm::join(listed, "|");
  }
  return name.str() + rest;
}

} // namespace wgsld
