#pragma once

// The named form of a field list, for config files and for people.
//
//   struct, Vec2    object, by field name     enum            the enumerator's name
//   real            number, in its unit       angle, timer    radians, seconds
//   id              string of digits          player          its number; 0 is nobody
//   text            string                    array           array

#include <stdexcept>
#include <string>

#include <nlohmann/json.hpp>

#include <tandem/schema/fields.hpp>

namespace tandem::detail {

/// Keeps fields in their declared order.
using Json = nlohmann::ordered_json;

/// `what()` is one line: the path, then the problem and the nearest valid choice.
class JsonError : public std::runtime_error {
 public:
  JsonError(std::string path, std::string problem)
      : std::runtime_error(path.empty() ? problem : path + ": " + problem),
        path_(std::move(path)),
        problem_(std::move(problem)) {}

  /// Such as "cards[2].rank".
  const std::string& path() const { return path_; }
  const std::string& problem() const { return problem_; }

 private:
  std::string path_;
  std::string problem_;
};

Json to_json(const Layout& layout, const void* object);

/// Sets the fields that `json` names and leaves the rest. An array is replaced whole. Throws
/// JsonError, with `object` unchanged.
void from_json(const Layout& layout, const Json& json, void* object);

template <class T>
Json to_json(const T& value) {
  return to_json(layout_of<T>(), &value);
}

/// Fields that `json` leaves out keep their defaults. Throws JsonError.
template <class T>
T from_json(const Json& json) {
  T value{};
  from_json(layout_of<T>(), json, &value);
  return value;
}

}  // namespace tandem::detail
