#include "profile.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <future>
#include <stdexcept>
#include <utility>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <tandem/core/utf8.hpp>

#include "limits.hpp"
#include "system/private_file.hpp"

namespace tandem::detail::desktop {
namespace {

using Json = nlohmann::json;

constexpr std::array<std::string_view, 3> quality_names{"sharp", "balanced", "fast"};

/// Null, unless `object` is one and has that member.
const Json& member(const Json& object, std::string_view key) {
  static const Json null;
  const auto found = object.find(key);
  return found == object.end() ? null : *found;
}

std::string text_of(const Json& value) { return value.is_string() ? value.get<std::string>() : ""; }

std::string spelling_of(ResumeToken token) {
  return fmt::format("{:016x}{:016x}", token[0], token[1]);
}

std::optional<ResumeToken> token_of(const Json& value) {
  const std::string text = text_of(value);
  ResumeToken token{};
  if (text.size() != 32) return std::nullopt;
  std::from_chars(text.data(), text.data() + 16, token[0], 16);
  std::from_chars(text.data() + 16, text.data() + 32, token[1], 16);
  return spelling_of(token) == text ? std::optional(token) : std::nullopt;
}

/// A value of the wrong type, or out of range, gives its default.
Choices choices_of(const Json& stored) {
  Choices choices{.name = clean_name(text_of(member(stored, "name")), max_name_bytes),
                  .server = clean_name(text_of(member(stored, "server")), max_url_bytes)};
  for (const auto& [key, flag] : {std::pair{"sound", &choices.sound},
                                  {"vibration", &choices.vibration},
                                  {"shake", &choices.shake},
                                  {"full_screen", &choices.full_screen}}) {
    if (const Json& value = member(stored, key); value.is_boolean()) *flag = value;
  }
  if (const Json& volume = member(stored, "volume"); volume.is_number()) {
    if (const double share = volume; share >= 0 && share <= 1) choices.volume = share;
  }
  const auto quality = std::ranges::find(quality_names, text_of(member(stored, "quality")));
  if (quality != quality_names.end()) {
    choices.quality = static_cast<Quality>(quality - quality_names.begin());
  }
  return choices;
}

Json json_of(const Choices& choices) {
  return {{"name", choices.name},
          {"server", choices.server},
          {"sound", choices.sound},
          {"volume", choices.volume},
          {"vibration", choices.vibration},
          {"shake", choices.shake},
          {"full_screen", choices.full_screen},
          {"quality", quality_names[static_cast<std::size_t>(choices.quality)]}};
}

Json read_record(const std::filesystem::path& file) {
  const auto text = read_private_file(file, Profile::max_file_bytes);
  if (!text) return {{"version", Profile::version}};
  // Copying and writing JSON recurse, so a deep one would overflow the stack.
  const auto refuse_depth = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    if (depth > 16) throw std::runtime_error("it is damaged");
    return true;
  };
  Json record = Json::parse(*text, refuse_depth, false);
  const Json& version = member(record, "version");
  if (!version.is_number_unsigned() || version == 0) throw std::runtime_error("it is damaged");
  if (version != Profile::version) throw std::runtime_error("it is of a later version");
  return record;
}

/// Gives the problem, if there is one.
std::string write_changes(const std::filesystem::path& file, Json changes) {
  const auto merged = [&] {
    Json record = read_record(file);
    for (const auto& [place, token] : member(record, "guests").items()) {
      if (changes.contains("guests")) changes["guests"].erase(place);
    }
    record.merge_patch(changes);
    std::string text = record.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
    if (text.size() > Profile::max_file_bytes) throw std::runtime_error("it would be too large");
    return text;
  };
  try {
    replace_private_file(file, merged);
    return "";
  } catch (const std::runtime_error& error) {
    return fmt::format("cannot write {}: {}", file.string(), error.what());
  }
}

}  // namespace

struct Profile::State {
  void change(const Json& patch) {
    record.merge_patch(patch);
    changes.merge_patch(patch);
    changed = true;
  }

  void finish_writing() {
    if (!writing.valid()) return;
    problem = writing.get();
    if (problem.empty()) return;
    // They go with the next change, or at the end.
    written.merge_patch(changes);
    changes = std::move(written);
  }

  std::filesystem::path file;  ///< Empty if it must be left alone.
  std::string problem;
  Choices choices;
  Json record = Json::object();
  Json changes = Json::object();
  Json written;
  bool changed = false;
  std::future<std::string> writing;
};

Profile::Profile(std::filesystem::path file) : state_(std::make_unique<State>()) {
  if (file.empty()) {
    state_->problem = "there is no folder for settings";
    return;
  }
  try {
    state_->record = read_record(file);
    state_->choices = choices_of(member(state_->record, "settings"));
    state_->file = std::move(file);
  } catch (const std::runtime_error& error) {
    state_->problem = fmt::format("cannot use {}: {}", file.string(), error.what());
  }
}

Profile::~Profile() { save(); }

const std::string& Profile::problem() const { return state_->problem; }

const Choices& Profile::choices() const { return state_->choices; }

void Profile::choose(const Choices& choices) {
  const Json before = json_of(std::exchange(state_->choices, choices));
  const Json after = json_of(choices);
  for (const auto& [key, value] : after.items()) {
    if (value != before[key]) state_->change({{"settings", {{key, value}}}});
  }
}

double Profile::recall(std::string_view game, std::string_view key, double fallback) const {
  const Json& value = member(member(member(state_->record, "preferences"), game), key);
  return value.is_number() ? value.get<double>() : fallback;
}

void Profile::remember(std::string_view game, std::string_view key, double value) {
  const Json& known = member(member(state_->record, "preferences"), game);
  const Json& before = member(known, key);
  if (before == value || (before.is_null() && known.size() >= max_preferences)) return;
  state_->change({{"preferences", {{game, {{key, value}}}}}});
}

std::optional<ResumeToken> Profile::guest(const std::string& place) {
  // Another running program may have become the guest since.
  const Profile stored(state_->file);
  const auto token = token_of(member(member(stored.state_->record, "guests"), place));
  return token ? token : token_of(member(member(state_->record, "guests"), place));
}

void Profile::keep_guest(const std::string& place, ResumeToken token) {
  const Json& guests = member(state_->record, "guests");
  // All zeros is what a player gets who is no guest.
  if (token == ResumeToken{} || token_of(member(guests, place))) return;
  if (guests.size() >= max_guests) {
    state_->problem = fmt::format("cannot keep the guests of more than {} worlds", max_guests);
    return;
  }
  state_->change({{"guests", {{place, spelling_of(token)}}}});
  save();
}

std::optional<ResumeToken> Profile::seat(const std::string& place, std::string_view room) const {
  std::string code(room);
  std::ranges::transform(code, code.begin(), [](unsigned char c) { return std::toupper(c); });
  std::optional<ResumeToken> latest;
  for (const Json& seat : member(state_->record, "seats")) {
    if (text_of(member(seat, "place")) != place) continue;
    if (text_of(member(seat, "room")) == code) return token_of(member(seat, "token"));
    if (!latest) latest = token_of(member(seat, "token"));
  }
  return latest;
}

void Profile::keep_seat(const Seat& seat) {
  Json seats = Json::array();
  seats.push_back({{"place", seat.place}, {"room", seat.room}, {"token", spelling_of(seat.token)}});
  for (const Json& other : member(state_->record, "seats")) {
    const bool same = text_of(member(other, "place")) == seat.place &&
                      text_of(member(other, "room")) == seat.room;
    if (!same && seats.size() < max_seats && token_of(member(other, "token")))
      seats.push_back(other);
  }
  state_->change({{"seats", seats}});
}

void Profile::save_in_background() {
  State& state = *state_;
  if (state.writing.valid() &&
      state.writing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return;
  }
  state.finish_writing();
  if (state.file.empty() || !std::exchange(state.changed, false)) return;
  state.written = std::exchange(state.changes, Json::object());
  state.writing = std::async(std::launch::async, write_changes, state.file, state.written);
}

void Profile::save() {
  state_->finish_writing();
  state_->changed = !state_->changes.empty();
  save_in_background();
  state_->finish_writing();
}

}  // namespace tandem::detail::desktop
