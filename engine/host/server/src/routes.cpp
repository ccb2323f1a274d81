#include "routes.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include <tandem/sim/detail/info.hpp>

#include "files.hpp"
#include "log.hpp"
#include "reports.hpp"
#include "web/query.hpp"

namespace tandem::detail::host {
namespace {

constexpr std::string_view websocket_path = "/ws";
constexpr std::string_view watchers_path = "/state/ws";

Response not_a_page() { return {.status = 400, .body = "This is a WebSocket.\n"}; }

/// The build cannot tell what kind of game it has, so it makes the page in each form.
std::string_view page_of(const HostedGame& game) {
  const std::string_view form = game.server->persistent()    ? "/world.html"
                                : game.server->seats.by_code ? "/by_code.html"
                                                             : "/index.html";
  return game.has_file(form.substr(1)) ? form : "/";
}

/// Adds the script of `page/reload.ts` to a page.
void make_reload(Response& page, std::string_view path, std::string_view run) {
  std::string up;
  for (auto depth = std::ranges::count(path, '/'); depth > 1; --depth) up += "../";
  page.body = fmt::format("{}<script src=\"{}reload.js\" data-run=\"{}\"></script>\n",
                          std::exchange(page.file, nullptr)->content, up, run);
}

Response health(const Lobby& lobby) {
  const std::string problems = (lobby.station().draining() ? "draining\n" : "") + lobby.problems();
  return problems.empty() ? Response{.body = "ok\n"} : Response{.status = 503, .body = problems};
}

}  // namespace

Response Routes::get(Target target) {
  if (run_.empty()) return answer(target);
  if (target.path == "/reload.txt") return {.body = run_};
  Response response = answer(target);
  if (response.file != nullptr && response.content_type.starts_with("text/html"))
    make_reload(response, target.path, run_);
  return response;
}

Response Routes::answer(Target target) {
  if (!target.path.starts_with('/')) return {.status = 400, .body = "A path starts with /.\n"};
  if (std::optional<Response> hidden = admin_.get(target, signalling_.port))
    return std::move(*hidden);
  if (target.path == "/healthz") return health(lobby_);
  if (target.path == "/state") {
    return {.content_type = "application/json",
            .body = state_json(config_.server, lobby_, signalling_.port),
            .any_origin = true};
  }
  if (target.path == watchers_path) return not_a_page();
  if (const auto path = game_path(target.path)) return get_in_game(*path, target.query);
  if (target.path == "/" && program_.front_page.empty()) return plain_front_page();
  return get_file(program_.front_page, target.path);
}

Response Routes::get_in_game(GamePath path, std::string_view query) const {
  const HostedGame& game = program_.games[path.game];
  if (path.rest.empty()) {
    // Relative, as a proxy may serve all this under a prefix.
    return {.status = 302,
            .location = fmt::format("{}/{}{}", game.name, query.empty() ? "" : "?", query)};
  }
  if (path.rest == websocket_path) return not_a_page();
  if (game.client.empty()) return {.status = 404, .body = "This game has no browser client.\n"};
  const bool is_page = path.rest == "/" || path.rest == "/index.html";
  Response response = get_file(game.client, is_page ? page_of(game) : path.rest);
  response.foreign_page = game.own_page;
  // A page of any origin may import the game's module. `origins` says which may also connect.
  response.any_origin = path.rest.starts_with("/tandem.");
  return response;
}

Response Routes::plain_front_page() const {
  std::string text = fmt::format("{} serves:\n", config_.server.name.view());
  for (const HostedGame& game : program_.games) {
    text += fmt::format("  {} at /{}{}\n", game.title, game.name, websocket_path);
  }
  return {.body = text};
}

SocketAccess Routes::socket_access(Target target) const {
  // Other servers' front pages show the head counts.
  if (target.path == watchers_path) return SocketAccess::any_origin;
  const auto path = game_path(target.path);
  return path && path->rest == websocket_path ? SocketAccess::own_origins : SocketAccess::none;
}

bool Routes::has_origin(std::string_view origin) const {
  return std::ranges::any_of(lobby_.station().known_urls(), [origin](const std::string& url) {
    return is_origin_of(origin, url);
  });
}

void Routes::open_websocket(Target target, Stream& stream, const Visitor& visitor) {
  if (target.path == watchers_path) {
    if (!watchers_.admit(stream)) lobby_.bouncer().quotas.count(Limit::watchers);
    return;
  }
  const std::size_t game = game_path(target.path).value().game;
  const std::string_view name = program_.games[game].name;
  const std::string address = visitor.address.ip_text();
  log(LogLevel::debug, {{"event", "connected"}, {"game", name}, {"address", address}},
      "{}: a WebSocket from {}", name, address);
  stream.on_text(Signalling(signalling_, name, visitor));
  usher_.join(game, room_in(target.query), stream);
}

void Routes::open_datagrams(std::string_view target, Connection& connection, const Address& from) {
  const std::string_view name = target.substr(0, target.find('?'));
  const auto game = std::ranges::find(program_.games, name, &HostedGame::name);
  if (game == program_.games.end()) {
    return refuse(connection, Ending::refused, "This server has no such game.");
  }
  log(LogLevel::debug, {{"event", "connected"}, {"game", name}, {"address", from.ip_text()}},
      "{}: datagrams from {}", name, from.ip_text());
  const std::string_view query = target.substr(std::min(name.size() + 1, target.size()));
  usher_.join(game - program_.games.begin(), room_in(query), connection);
}

std::optional<Routes::GamePath> Routes::game_path(std::string_view path) const {
  if (!path.starts_with('/')) return std::nullopt;
  const std::string_view name = path.substr(0, path.find('/', 1)).substr(1);
  for (std::size_t game = 0; game < program_.games.size(); ++game) {
    if (program_.games[game].name == name) return GamePath{game, path.substr(name.size() + 1)};
  }
  return std::nullopt;
}

}  // namespace tandem::detail::host
