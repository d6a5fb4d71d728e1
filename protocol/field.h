// For the files that decode parameters.

#pragma once

#include "protocol/error.h"
#include "protocol/json.h"
#include "protocol/position.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>
#include <optional>

namespace wgsld::protocol {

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

  bool boolean() const {
    require(isPresent() && value_->is_boolean(), "a boolean");
    return value_->get<bool>();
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

  Position position() const {
    return {(*this)["line"].integer<uint32_t>(), (*this)["character"].integer<uint32_t>()};
  }

  Range range() const { return {(*this)["start"].position(), (*this)["end"].position()}; }

  std::string takeDocumentUri() const { return (*this)["textDocument"]["uri"].takeString(); }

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

/// For what is read leniently: null unless `path` leads to a value.
inline const Json &lookUp(const Json &root, std::initializer_list<std::string_view> path) {
  static const Json absent;
  const Json *value = &root;
  for (std::string_view name : path) {
    auto member = value->find(name);
    if (member == value->end())
      return absent;
    value = &*member;
  }
  return *value;
}

} // namespace wgsld::protocol
