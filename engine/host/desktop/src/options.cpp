#include "options.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>
#include <vector>

#include <fmt/format.h>
#include <CLI/CLI.hpp>

#include <tandem/schema/detail/nearest.hpp>

#include "address.hpp"
#include "limits.hpp"
#include "play/join_request.hpp"

namespace tandem::detail::desktop {
namespace {

[[noreturn]] void refuse(std::string_view flag, std::string_view expected, std::string_view given) {
  throw UsageError(fmt::format("{}: expected {}, not \"{}\"", flag, expected, given));
}

/// CLI11's own conversions take "010" as octal and let NaN through a range.
template <class Number>
std::optional<Number> number_of(std::string_view text, Number least, Number most) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

Vec size_of(std::string_view text) {
  const std::size_t cross = std::min(text.find('x'), text.size());
  const auto width = number_of(text.substr(0, cross), 240, 8192);
  const auto height = number_of(text.substr(std::min(cross + 1, text.size())), 240, 8192);
  if (!width || !height) refuse("--size", "WIDTHxHEIGHT, each from 240 to 8192", text);
  return {*width, *height};
}

std::vector<std::string_view> names_of(const Program& program) {
  std::vector<std::string_view> names;
  for (const PlayableGame& game : program.games) names.push_back(game.name);
  return names;
}

void describe(CLI::App& app, const Program& program, Options& options) {
  using Value = const std::string&;
  const auto add = [&](const char* flag, const char* type, Value help,
                       const std::function<void(Value)>& take) {
    return app.add_option_function<std::string>(flag, take, help)->type_name(type);
  };
  add("--url", "URL", fmt::format("The server (default: the last, or {})", default_server),
      [&](Value url) {
        // The address may hold a password, so the complaint leaves it out.
        const std::string_view problem = address_problem(url);
        if (!problem.empty()) throw UsageError(fmt::format("--url: the address {}", problem));
        options.url = server_url(url);
      });
  add("--game", "NAME", fmt::format("One of: {}", fmt::join(names_of(program), ", ")),
      [&](Value name) {
        const auto game = std::ranges::find(program.games, name, &PlayableGame::name);
        if (game == program.games.end()) {
          refuse("--game", fmt::format("{}", fmt::join(names_of(program), " or ")), name);
        }
        options.game = &*game;
      });
  add("--name", "TEXT", "The player's name. With a game, it skips the join screen",
      [&](Value name) { options.name = name; });
  CLI::Option* const room = add("--room", "CODE", "The room to join", [&](Value code) {
    if (code.empty() || code.size() > max_invitation_bytes) refuse("--room", "a room's code", code);
    options.room = code;
  });
  app.add_flag("--alone", options.alone, "Play alone, with no server")->excludes(room);
  add("--transport", "udp|ws", "udp falls back to ws while it must (default udp)",
      [&](Value transport) {
        if (transport != "udp" && transport != "ws") refuse("--transport", "udp or ws", transport);
        options.datagrams = transport == "udp";
      });
  add("--pin", "SHA256", "Accept only the certificate with this fingerprint", [&](Value pin) {
    const auto digits =
        std::ranges::count_if(pin, [](unsigned char c) { return std::isxdigit(c); });
    if (digits != 64 || digits + std::ranges::count(pin, ':') != std::ssize(pin)) {
      refuse("--pin", "the SHA-256 of a certificate, as 64 hexadecimal digits", pin);
    }
    options.pin = pin;
  });
  app.add_option("--ca", options.ca_file, "Trust these authorities, not the system's")
      ->type_name("FILE")
      ->check(CLI::ExistingFile.description(""));
  add("--login", "TOKEN", "A login service's token, for a persistent world", [&](Value token) {
    if (token.size() > max_login_bytes) {
      throw UsageError(fmt::format("--login: the token is longer than {} bytes", max_login_bytes));
    }
    options.login = token;
  });
  add("--size", "WxH", "The window's size in points (default 1280x720)",
      [&](Value size) { options.size = size_of(size); });
  add("--quality", "low", "Draw at most one pixel per point", [&](Value quality) {
    if (quality != "low") refuse("--quality", "low", quality);
    options.low_quality = true;
  });
  add("--seconds", "S", "Leave after this long", [&](Value text) {
    const auto seconds = number_of(text, 0.0, 1e7);
    if (!seconds) refuse("--seconds", "a number from 0 to 10000000", text);
    options.length = from_seconds(*seconds);
  });
  add("--screenshot", "FILE.png", "Save the last picture", [&](Value file) {
    if (!file.ends_with(".png")) refuse("--screenshot", "a file whose name ends in .png", file);
    options.screenshot = file;
  });
  app.add_flag("--json", options.json, "At the end, print the statistics as one JSON object");
  app.set_version_flag("--version", fmt::format("{} (Tandem {})", app.get_name(), program.version),
                       "Print the version and exit");
}

void reject_extras(const CLI::App& app) {
  if (app.remaining().empty()) return;
  const std::string extra = app.remaining().front();
  if (!extra.starts_with('-')) throw UsageError(fmt::format("unexpected argument \"{}\"", extra));
  std::vector<std::string> known;
  for (const CLI::Option* option : app.get_options()) known.push_back(option->get_name());
  const std::vector<std::string_view> choices(known.begin(), known.end());
  const std::string word = extra.substr(0, extra.find('='));
  throw UsageError(fmt::format("unknown option \"{}\"; the nearest is \"{}\"", word,
                               nearest_choice(word, choices)));
}

}  // namespace

std::optional<Options> parse_options(const Program& program, int argc, const char* const* argv) {
  Options options{.game = program.games.size() == 1 ? program.games.data() : nullptr};
  CLI::App app("Plays Tandem games in a window.", fmt::format("{}-desktop", program.name));
  app.allow_extras();  // They get a better message than CLI11's.
  app.option_defaults()->take_last();
  describe(app, program, options);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& request) {
    app.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  reject_extras(app);
  if (options.game == nullptr && (options.alone || !options.room.empty())) {
    throw UsageError(fmt::format("{} needs --game: {}", options.alone ? "--alone" : "--room",
                                 fmt::join(names_of(program), " or ")));
  }
  if (!options.room.empty() && meeting_of(*options.game) == Meeting::one_world) {
    throw UsageError(fmt::format("--room: {} has one world, and no rooms", options.game->name));
  }
  return options;
}

}  // namespace tandem::detail::desktop
