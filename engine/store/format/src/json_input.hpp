#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace tandem::detail::stored {

/// A JSON value that knows its path. Each accessor throws a StoreError with that path if the value
/// is not what it asks for. A part lives no longer than the whole that it came from.
class JsonInput {
 public:
  static JsonInput parse(std::string_view text);

  bool has(std::string_view name) const;
  JsonInput operator[](std::string_view name) const&;
  /// Refuses an object with any other member.
  void allow_only(std::span<const std::string_view> names) const;

  /// Of a list.
  std::size_t size() const;
  JsonInput at(std::size_t index) const&;

  bool is_null() const;
  bool boolean() const;
  double number() const;
  std::int64_t integer(std::int64_t min, std::int64_t max) const;
  const std::string& text() const;
  /// The place of this text among `choices`.
  std::size_t choice(std::span<const std::string_view> choices) const;
  /// 64 bits, as decimal digits in a string.
  std::uint64_t digits() const;

  /// As JSON again.
  std::string dump() const;

  [[noreturn]] void fail(const std::string& problem) const;

 private:
  JsonInput() = default;
  void expect(bool met, const char* what) const;
  std::string path() const;

  std::shared_ptr<const nlohmann::json> document_;  ///< Only in the root.
  const nlohmann::json* value_ = nullptr;
  const JsonInput* parent_ = nullptr;
  const std::string* name_ = nullptr;  ///< Null in a list.
  std::size_t index_ = 0;
};

}  // namespace tandem::detail::stored
