#include "json_input.hpp"

#include <algorithm>
#include <charconv>
#include <limits>

#include <nlohmann/json.hpp>

#include <tandem/store/detail/store.hpp>

#include "text.hpp"

namespace tandem::detail::stored {

JsonInput JsonInput::parse(std::string_view text) {
  const auto not_json = [](std::size_t byte) {
    return StoreError("it is not JSON, from byte " + std::to_string(byte));
  };
  // The parser would take a zero for the end, and ignore what follows.
  if (const std::size_t zero = text.find('\0'); zero != std::string_view::npos) {
    throw not_json(zero + 1);
  }
  JsonInput root;
  try {
    root.document_ = std::make_shared<const nlohmann::json>(nlohmann::json::parse(text));
  } catch (const nlohmann::json::parse_error& error) {
    if (error.byte > text.size()) throw StoreError("its JSON is cut short");
    throw not_json(error.byte);
  } catch (const nlohmann::json::out_of_range&) {
    throw StoreError("it has a number that is too large");
  }
  root.value_ = root.document_.get();
  return root;
}

bool JsonInput::has(std::string_view name) const {
  expect(value_->is_object(), "an object");
  return value_->contains(name);
}

JsonInput JsonInput::operator[](std::string_view name) const& {
  expect(value_->is_object(), "an object");
  const auto found = value_->find(name);
  if (found == value_->end()) fail('"' + shown(name) + "\" is missing");
  JsonInput member;
  member.value_ = &*found;
  member.parent_ = this;
  member.name_ = &found.key();
  return member;
}

void JsonInput::allow_only(std::span<const std::string_view> names) const {
  expect(value_->is_object(), "an object");
  for (const auto& [name, value] : value_->get_ref<const nlohmann::json::object_t&>()) {
    if (std::ranges::find(names, name) == names.end()) fail('"' + shown(name) + "\" is unknown");
  }
}

std::size_t JsonInput::size() const {
  expect(value_->is_array(), "a list");
  return value_->size();
}

JsonInput JsonInput::at(std::size_t index) const& {
  JsonInput element;
  element.value_ = &value_->at(index);
  element.parent_ = this;
  element.index_ = index;
  return element;
}

bool JsonInput::is_null() const { return value_->is_null(); }

bool JsonInput::boolean() const {
  expect(value_->is_boolean(), "true or false");
  return value_->get<bool>();
}

double JsonInput::number() const {
  expect(value_->is_number(), "a number");
  return value_->get<double>();
}

std::int64_t JsonInput::integer(std::int64_t min, std::int64_t max) const {
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  const bool whole = value_->is_number_integer() &&
                     (!value_->is_number_unsigned() || value_->get<std::uint64_t>() <= largest);
  if (!whole || value_->get<std::int64_t>() < min || value_->get<std::int64_t>() > max) {
    fail("expected a whole number from " + std::to_string(min) + " to " + std::to_string(max));
  }
  return value_->get<std::int64_t>();
}

const std::string& JsonInput::text() const {
  expect(value_->is_string(), "a string");
  return value_->get_ref<const std::string&>();
}

std::size_t JsonInput::choice(std::span<const std::string_view> choices) const {
  const auto found = std::ranges::find(choices, text());
  if (found == choices.end()) fail('"' + shown(text()) + "\" is not a choice");
  return found - choices.begin();
}

std::uint64_t JsonInput::digits() const {
  const std::string& written = text();
  const char* last = written.data() + written.size();
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(written.data(), last, value);
  expect(error == std::errc{} && end == last, "the digits of a 64-bit number");
  return value;
}

std::string JsonInput::dump() const { return value_->dump(); }

void JsonInput::fail(const std::string& problem) const {
  throw StoreError(parent_ == nullptr ? problem : path() + ": " + problem);
}

void JsonInput::expect(bool met, const char* what) const {
  if (!met) fail(std::string{"expected "} + what);
}

std::string JsonInput::path() const {
  if (parent_ == nullptr) return {};
  const std::string before = parent_->path();
  if (name_ == nullptr) return before + '[' + std::to_string(index_) + ']';
  return before + (before.empty() ? "" : ".") + shown(*name_);
}

}  // namespace tandem::detail::stored
