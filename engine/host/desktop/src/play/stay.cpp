#include "play/stay.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <tandem/core/utf8.hpp>
#include <tandem/room/passage.hpp>

#include "address.hpp"
#include "limits.hpp"

namespace tandem::detail::desktop {

Stay::Stay(const JoinRequest& request, const Options& options, Platform& platform, Profile& profile)
    : request_(request),
      profile_(&profile),
      link_(request.way == Way::alone ? make_solo_link(*request.game->server)
                                      : make_remote_link(request, options)),
      session_(request.game->make_view, platform, client_options(options),
               [this] { return link_->now(); }) {
  if (request.way != Way::alone && is_this_machine(request.server))
    session_.overlay().offer_sliders();
  link_->open(session_.client());
}

/// The session needs the link's clock to begin, and the link needs the client to end.
Stay::~Stay() { link_.reset(); }

ClientOptions Stay::client_options(const Options& options) {
  ClientOptions client{.name = request_.name, .local = request_.way == Way::alone};
  if (client.local) return client;
  if (request_.way == Way::portal) {
    if (request_.token) client.resume = {.token = *request_.token};
    client.ticket = request_.ticket;
    client.login = request_.login;
  } else if (meeting_of(*request_.game) == Meeting::one_world) {
    if (const auto token = profile_->guest(request_.place())) client.resume = {.token = *token};
    if (request_.server == options.url) client.login = options.login;
  } else if (!request_.room.empty()) {
    // Only if it is free, so that a second window is a second player.
    if (const auto token = profile_->seat(request_.place(), request_.room)) {
      client.resume = {.token = *token, .take_over = false};
    }
  }
  login_ = client.login;
  if (client.resume) shown_token_ = client.resume->token;
  return client;
}

JoinRequest Stay::way_back() {
  JoinRequest back = request_;
  back.way = Way::portal;
  back.room = session_.client().room_code();
  back.ticket = Ticket{};
  back.token = seated_ ? session_.client().resume_token() : shown_token_;
  back.login = login_;
  return back;
}

std::optional<JoinRequest> Stay::next_stay(const Program& program) {
  const std::optional<Passage> passage = Passage::read(farewell_->text);
  if (!passage) return std::nullopt;
  const auto game = std::ranges::find(program.games, passage->game, &PlayableGame::name);
  const bool elsewhere = !passage->server.empty();
  if (game == program.games.end() || (elsewhere && !address_problem(passage->server).empty())) {
    return std::nullopt;
  }
  JoinRequest next = way_back();
  next.game = &*game;
  if (elsewhere) next.server = server_url(passage->server);
  next.room = passage->room;
  next.ticket = passage->ticket;
  return next;
}

void Stay::poll() {
  try {
    opened_ = link_->poll();
  } catch (const std::runtime_error& error) {
    if (opened_) throw;
    return end(Ending::lost, error.what());
  }
  if (!opened_) return;
  const Client& client = session_.client();
  if (client.status() == ClientStatus::playing) {
    seated_ = true;
    keep_token();
  } else if (client.status() == ClientStatus::closed) {
    const bool unreached = client.ending() == Ending::lost || client.ending() == Ending::timed_out;
    const std::string_view problem = unreached ? link_->problem() : "";
    end(client.ending(), std::string(problem.empty() ? client.ending_text() : problem));
  }
}

void Stay::leave() {
  if (opened_ && !farewell_) {
    session_.client().leave();
    link_->poll();
  }
  end(Ending::left, "");
}

std::optional<std::string> Stay::trouble() {
  const Client& client = session_.client();
  if (client.status() != ClientStatus::reconnecting) return std::nullopt;
  return clean_name(client.ending_text(), max_message_bytes);
}

Report Stay::report() {
  if (!opened_) return {};
  const Client& client = session_.client();
  return {.connected = client.status() == ClientStatus::playing,
          .transport = std::string(link_->transport()),
          .room = std::string(client.room_code()),
          .stats = client.stats()};
}

void Stay::keep_token() {
  const ResumeToken token = session_.client().resume_token();
  if (request_.way == Way::alone || std::exchange(kept_, token) == token) return;
  if (meeting_of(*request_.game) == Meeting::one_world) {
    profile_->keep_guest(request_.place(), token);
  } else if (request_.way != Way::any_public && request_.way != Way::portal) {
    profile_->keep_seat({.place = request_.place(),
                         .room = std::string(session_.client().room_code()),
                         .token = token});
  }
}

void Stay::end(Ending ending, std::string text) {
  if (farewell_) return;
  farewell_ = {.ending = ending,
               .text = std::move(text),
               .was_seated = seated_,
               .showed_login = !login_.empty() && request_.way != Way::portal};
}

}  // namespace tandem::detail::desktop
