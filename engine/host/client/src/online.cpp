#include <tandem/client.hpp>

#include <algorithm>
#include <stdexcept>

#include <tandem/net/remote.hpp>
#include <tandem/room/passage.hpp>

#include "token.hpp"
#include "web/query.hpp"

namespace tandem::detail {

/// What the address of a game's page says.
struct GameAddress {
  explicit GameAddress(std::string_view url) {
    if (const std::optional<Passage> passage = Passage::read(url)) ticket = passage->ticket;
    url = url.substr(0, url.find('#'));
    std::string_view page = url.substr(0, url.find('?'));
    room = host::room_in(url.substr(std::min(page.size() + 1, url.size())));
    while (page.ends_with('/')) page.remove_suffix(1);
    const std::size_t slash = page.rfind('/');
    if (slash == page.npos || page.substr(0, slash).ends_with(":/")) {
      throw std::runtime_error("url: it names no game; expected one like http://HOST:PORT/GAME/");
    }
    server = page.substr(0, slash);
    game = page.substr(slash + 1);
  }

  std::string server;
  std::string game;
  host::RoomRequest room;
  std::optional<Ticket> ticket;
};

namespace {

ClientOptions client_options(const JoinOptions& join, const GameAddress& address,
                             std::function<void(void*)> sample_input) {
  ClientOptions options{.name = join.name,
                        .login = join.login,
                        .ticket = address.ticket,
                        .sample_input = std::move(sample_input),
                        .stopwatch = host::clock_now,
                        .follow_rows = true};
  if (join.token.empty()) return options;
  const std::optional<host::KeptToken> kept = host::KeptToken::read(join.token);
  if (!kept) throw std::runtime_error("token: this is not one that Client::token has given");
  options.resume = Resume{kept->token};
  if (kept->traveller && !options.ticket) options.ticket = Ticket{};
  return options;
}

}  // namespace

struct Online::State {
  State(const GameInfo& game, const JoinOptions& join, GameAddress page, ClientOptions options)
      : address(std::move(page)),
        traveller(options.ticket.has_value()),
        client(game, std::move(options), host::clock_now()),
        remote({address.server, join.datagrams, join.pin, join.ca_file}, address.game, address.room,
               client) {}

  GameAddress address;
  bool traveller;
  Client client;
  host::Remote remote;
};

Online::Online(const GameInfo& game, const JoinOptions& join) {
  GameAddress address{join.url};
  ClientOptions options = client_options(join, address, [this](void* input) {
    if (sample_input) sample_input(input);
  });
  state_ = std::make_unique<State>(game, join, std::move(address), std::move(options));
}

Online::~Online() { state_->client.leave(); }

Client& Online::core() const { return state_->client; }

const FrameData& Online::poll_frame() {
  state_->remote.poll();
  // A frame may sample input, which should leave now and not after the drawing.
  const FrameData& frame = state_->client.frame(host::clock_now());
  state_->remote.flush();
  return frame;
}

void Online::poll_for(Duration length) {
  host::Remote& remote = state_->remote;
  const Time end = host::clock_now() + length;
  for (remote.poll(); host::clock_now() < end; remote.poll()) {
    remote.wait(std::min(remote.next_due(), end) - host::clock_now());
  }
}

void Online::hang_up() {
  state_->client.leave();
  state_->remote.poll();
}

std::string Online::sentence() const {
  const Client& client = state_->client;
  if (client.ending() == Ending::travelled) return "You went through a portal.";
  const std::string_view problem = state_->remote.problem();
  if (client.ending() != Ending::lost || problem.empty()) return std::string(client.ending_text());
  return "Cannot connect: " + std::string(problem) + ".";
}

std::string Online::passage_url() const {
  const Client& client = state_->client;
  std::optional<Passage> passage = Passage::read(client.ending_text());
  if (client.ending() != Ending::travelled || !passage) return "";
  if (passage->server.empty()) passage->server = state_->address.server;
  return passage->text();
}

std::string Online::token_text() const {
  if (state_->client.stats().sessions == 0) return "";
  return host::KeptToken{state_->client.resume_token(), state_->traveller}.text();
}

}  // namespace tandem::detail
