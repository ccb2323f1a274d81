#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include <tandem/core/utf8.hpp>
#include <tandem/schema/detail/nearest.hpp>
#include <tandem/schema/json.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t max_quoted_bytes = 64;

std::string number_text(double number) {
  std::array<char, 32> text{};
  constexpr int digits = 10;  // Enough for any leaf.
  char* end =
      std::to_chars(text.begin(), text.end(), number, std::chars_format::general, digits).ptr;
  return {text.data(), end};
}

std::string quote(std::string_view text) {
  const std::string_view shown = utf8_prefix(text, max_quoted_bytes);
  return Json(shown).dump() + (shown.size() < text.size() ? "..." : "");
}

std::string describe(const Json& json) {
  if (json.is_string()) return quote(json.get_ref<const std::string&>());
  if (json.is_number()) return number_text(json.get<double>());
  if (json.is_structured()) return json.is_array() ? "a list" : "a table";
  return json.dump();
}

/// One node of the layout, and the JSON that is to go into it.
class FieldReader {
 public:
  FieldReader(const Node& node, const Leaf* leaves, const Json& json, std::string path,
              void* object)
      : node_(node), leaves_(leaves), json_(json), path_(std::move(path)), object_(object) {}

  void read() const {
    switch (node_.kind) {
      case Kind::boolean: return read_boolean();
      case Kind::integer:
      case Kind::counter:
      case Kind::player: return read_integer();
      case Kind::real:
      case Kind::timer: return read_real();
      case Kind::angle: return read_angle();
      case Kind::enumeration: return read_enumerator();
      case Kind::id: return read_id();
      case Kind::record: return read_record();
      case Kind::fixed_array:
      case Kind::array: return read_array();
      case Kind::text: return read_text();
    }
  }

 private:
  [[noreturn]] void fail(const std::string& problem) const { throw JsonError(path_, problem); }

  void expect(bool right_type, const std::string& type) const {
    if (!right_type) fail("expected " + type + ", not " + describe(json_));
  }

  double number(const std::string& type) const {
    expect(json_.is_number() && std::isfinite(json_.get<double>()), type);
    return json_.get<double>();
  }

  void store_in_range(double steps) const {
    const Leaf& leaf = *leaves_;
    const double nearest = std::clamp<double>(steps, leaf.min, leaf.max);
    if (nearest != steps) {
      const auto units = [&](double value) { return number_text(value / leaf.steps_per_unit); };
      fail(describe(json_) + " is outside " + units(leaf.min) + " to " + units(leaf.max) +
           "; the nearest valid value is " + units(nearest));
    }
    leaf.store(object_, static_cast<std::int32_t>(steps));
  }

  void read_boolean() const {
    expect(json_.is_boolean(), "true or false");
    leaves_->store(object_, json_.get<bool>() ? 1 : 0);
  }

  void read_integer() const {
    const double value = number("a whole number");
    expect(value == std::floor(value), "a whole number");
    store_in_range(value);
  }

  void read_real() const {
    store_in_range(std::round(number("a number") * leaves_->steps_per_unit));
  }

  void read_angle() const {
    const auto turn = static_cast<double>(leaves_->span());
    const double radians = std::fmod(number("radians"), turn / leaves_->steps_per_unit);
    const double steps = std::round(radians * leaves_->steps_per_unit);
    store_in_range(steps - (turn * std::floor((steps - leaves_->min) / turn)));
  }

  void read_enumerator() const {
    const auto& names = node_.enumerators;
    if (names.empty()) return read_integer();
    expect(json_.is_string(), "a name such as " + quote(names.front()));
    const auto& name = json_.get_ref<const std::string&>();
    const auto found = std::ranges::find(names, name);
    if (found == names.end()) {
      fail(quote(name) + " is not a choice; the nearest is " + quote(nearest_choice(name, names)));
    }
    leaves_->store(object_, leaves_->min + static_cast<std::int32_t>(found - names.begin()));
  }

  void read_id() const {
    const std::string type = "an id (digits in a string)";
    expect(json_.is_string(), type);
    const auto& text = json_.get_ref<const std::string&>();
    std::uint64_t bits = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), bits);
    expect(error == std::errc() && end == text.data() + text.size(), type);
    leaves_[0].store(object_, static_cast<std::int32_t>(bits));
    leaves_[1].store(object_, static_cast<std::int32_t>(bits >> 32));
  }

  void read_record() const {
    expect(json_.is_object(), "a table");
    for (const auto& [name, value] : json_.get_ref<const Json::object_t&>())
      read_field(name, value);
  }

  void read_field(const std::string& name, const Json& value) const {
    const std::string path =
        (path_.empty() ? "" : path_ + ".") + clean_name(name, max_quoted_bytes);
    const Leaf* leaves = leaves_;
    std::vector<std::string_view> names;
    for (const Node& field : node_.children) {
      if (field.name == name) return FieldReader(field, leaves, value, path, object_).read();
      leaves += field.leaf_count;
      names.push_back(field.name);
    }
    if (names.empty()) throw JsonError(path, "unknown key; there are none here");
    throw JsonError(path, "unknown key; the nearest is " + quote(nearest_choice(name, names)));
  }

  /// So that nothing of the old elements shows through, and equal values hash alike.
  void reset_leaves() const {
    for (const Leaf& leaf : std::span(leaves_, node_.leaf_count)) leaf.store(object_, leaf.initial);
  }

  void read_array() const {
    expect(json_.is_array(), "a list");
    const bool fixed = node_.kind == Kind::fixed_array;
    if (fixed ? json_.size() != node_.capacity : json_.size() > node_.capacity) {
      fail(std::string("expected ") + (fixed ? "exactly " : "at most ") +
           std::to_string(node_.capacity) + " elements, not " + std::to_string(json_.size()));
    }
    reset_leaves();
    const Leaf* leaves = leaves_;
    if (!fixed) (leaves++)->store(object_, static_cast<std::int32_t>(json_.size()));
    const Node& element = node_.children.front();
    for (std::size_t i = 0; i < json_.size(); ++i, leaves += element.leaf_count) {
      FieldReader(element, leaves, json_[i], path_ + "[" + std::to_string(i) + "]", object_).read();
    }
  }

  void read_text() const {
    expect(json_.is_string(), "a string");
    const auto& text = json_.get_ref<const std::string&>();
    if (text.size() > node_.capacity) {
      fail("expected at most " + std::to_string(node_.capacity) + " bytes, not " +
           std::to_string(text.size()));
    }
    if (utf8_prefix(text, text.size()).size() != text.size()) fail("the text is not UTF-8");
    reset_leaves();
    leaves_->store(object_, static_cast<std::int32_t>(text.size()));
    for (std::size_t i = 0; i < text.size(); ++i) {
      leaves_[i + 1].store(object_, static_cast<unsigned char>(text[i]));
    }
  }

  const Node& node_;
  const Leaf* leaves_;
  const Json& json_;
  std::string path_;
  void* object_;
};

}  // namespace

void from_json(const Layout& layout, const Json& json, void* object) {
  auto* const bytes = static_cast<std::byte*>(object);
  std::vector<std::byte> draft(bytes, bytes + layout.size);
  FieldReader(layout.root, layout.leaves.data(), json, "", draft.data()).read();
  std::ranges::copy(draft, bytes);
}

}  // namespace tandem::detail
