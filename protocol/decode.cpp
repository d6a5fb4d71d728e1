#include "protocol/decode.h"

#include "protocol/error.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLExtras.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace wgsld::protocol {
namespace {

/// A value within the parameters, which knows the way to itself for the sake of errors. An absent
/// member reads as null. A field must not outlive its parent.
class Field {
public:
  explicit Field(Json &params) : value_(&params), name_("params") {}

  bool isPresent() const { return value_ && !value_->is_null(); }

  Field operator[](std::string_view name) const {
    require(isPresent() && value_->is_object(), "an object");
    auto member = value_->find(name);
    return {member == value_->end() ? nullptr : &*member, this, name};
  }

  /// Calls `visit` with each member's name and field.
  template <typename Visit>
  void forEachMember(Visit visit) const {
    // Lua, and so Neovim, writes an empty table as an array.
    require(isPresent() && (value_->is_object() || *value_ == Json::array()), "an object");
    for (const auto &member : value_->items())
      visit(member.key(), Field(&member.value(), this, member.key()));
  }

  template <typename Visit>
  void forEachElement(Visit visit) const {
    require(isPresent() && value_->is_array(), "an array");
    for (const auto &element : value_->items())
      visit(Field(&element.value(), this, element.key()));
  }

  std::string takeString() const {
    require(isPresent() && value_->is_string(), "a string");
    return std::move(value_->get_ref<std::string &>());
  }

  double numberOrBoolean() const {
    require(isPresent() && (value_->is_number() || value_->is_boolean()), "a number or a boolean");
    return value_->is_boolean() ? static_cast<double>(value_->get<bool>()) : value_->get<double>();
  }

  /// Too large a value saturates: clients write "the end of the line" as the largest number they
  /// have.
  template <typename Integer>
  Integer integer() const {
    using Limits = std::numeric_limits<Integer>;
    require(isPresent() && value_->is_number(), "an integer");
    auto number = value_->get<double>();
    require(number == std::trunc(number), "an integer");
    require(Limits::is_signed || number >= 0, "at least 0");
    return static_cast<Integer>(std::clamp<double>(number, Limits::min(), Limits::max()));
  }

  std::optional<int32_t> optionalInteger() const {
    return isPresent() ? std::optional(integer<int32_t>()) : std::nullopt;
  }

private:
  Field(Json *value, const Field *parent, std::string_view name)
      : value_(value), parent_(parent), name_(name) {}

  std::string path() const { return (parent_ ? parent_->path() + "." : "").append(name_); }

  void require(bool condition, const char *expected) const {
    if (!condition)
      throw Error(ErrorCode::InvalidParams, "`" + path() + "` must be " + expected);
  }

  Json *value_;
  const Field *parent_ = nullptr;
  std::string_view name_;
};

Position positionIn(const Field &field) {
  return {field["line"].integer<uint32_t>(), field["character"].integer<uint32_t>()};
}

std::string takeDocumentUri(const Field &params) {
  return params["textDocument"]["uri"].takeString();
}

/// Capabilities are read leniently: one of the wrong shape is one that the client lacks.
const Json &capability(const Json &params, std::initializer_list<std::string_view> path) {
  static const Json absent;
  const Json *value = &params;
  for (std::string_view name : path) {
    auto member = value->find(name);
    if (member == value->end())
      return absent;
    value = &*member;
  }
  return *value;
}

template <typename Enum>
Enum firstKnown(const Json &offers, llvm::ArrayRef<llvm::StringLiteral> names, Enum fallback) {
  for (const Json &offer : offers) {
    if (!offer.is_string())
      continue;
    if (const auto *name = llvm::find(names, offer.get<std::string>()); name != names.end())
      return static_cast<Enum>(name - names.begin());
  }
  return fallback;
}

ClientCapabilities capabilitiesIn(const Json &params) {
  const Json &general = capability(params, {"capabilities", "general"});
  const Json &document = capability(params, {"capabilities", "textDocument"});
  const Json &pull = capability(document, {"diagnostic"});
  return {
      .positionEncoding = firstKnown(capability(general, {"positionEncodings"}),
                                     positionEncodingNames, PositionEncoding::Utf16),
      .hoverFormat = firstKnown(capability(document, {"hover", "contentFormat"}), markupKindNames,
                                MarkupKind::PlainText),
      .pullsDiagnostics = pull.is_structured(),
      .showsRelatedInformation =
          capability(document, {"publishDiagnostics", "relatedInformation"}) == true ||
          capability(pull, {"relatedInformation"}) == true,
  };
}

} // namespace

void decode(Json &json, InitializeParams &params) {
  params.processId = Field(json)["processId"].optionalInteger();
  params.capabilities = capabilitiesIn(json);
}

void decode(Json &json, DocumentParams &params) { params.uri = takeDocumentUri(Field(json)); }

void decode(Json &json, DocumentPositionParams &params) {
  Field root(json);
  params.uri = takeDocumentUri(root);
  params.position = positionIn(root["position"]);
}

void decode(Json &json, DidOpenParams &params) {
  Field root(json);
  params.uri = takeDocumentUri(root);
  params.version = root["textDocument"]["version"].optionalInteger();
  params.text = root["textDocument"]["text"].takeString();
}

void decode(Json &json, DidChangeParams &params) {
  Field root(json);
  params.uri = takeDocumentUri(root);
  params.version = root["textDocument"]["version"].optionalInteger();
  root["contentChanges"].forEachElement([&](const Field &element) {
    ContentChange &change = params.contentChanges.emplace_back();
    if (Field range = element["range"]; range.isPresent())
      change.range = {positionIn(range["start"]), positionIn(range["end"])};
    change.text = element["text"].takeString();
  });
}

void decode(Json &json, CheckPipelineParams &params) {
  Field root(json);
  params.uri = takeDocumentUri(root);
  if (Field entryPoint = root["entryPoint"]; entryPoint.isPresent())
    params.entryPoint = entryPoint.takeString();
  if (Field constants = root["constants"]; constants.isPresent())
    constants.forEachMember([&](const std::string &key, const Field &value) {
      params.constants.emplace_back(key, value.numberOrBoolean());
    });
}

} // namespace wgsld::protocol
