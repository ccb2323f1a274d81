#include "lobby/usher.hpp"

#include <memory>

#include "referral.hpp"

namespace tandem::detail::host {
namespace {

using detail::Location;
using Kind = Location::Kind;
using Way = RoomRequest::Way;

/// The first costs nothing, and the second a question to the database.
constexpr Duration world_interval = 50ms;
constexpr Duration room_interval = 500ms;

}  // namespace

class Usher::Guest final : Receiver {
 public:
  Guest(Usher& usher, std::size_t game, RoomRequest request, Connection& connection)
      : usher_(usher),
        lobby_(usher.lobby_),
        game_(game),
        request_(std::move(request)),
        code_(RoomCode::read(request_.code)),
        connection_(connection),
        deadline_(clock_now() + patience),
        retry_(usher.loop_, [this] { proceed(); }) {
    connection_.deliver_to(*this);
  }

  void proceed() {
    if (rooms().persistent()) return join_world();
    if (request_.way == Way::any_public || request_.way == Way::create) return find_seat();
    if (!code_) return refuse_code();
    HostedRoom* room = rooms().find(*code_);
    const bool listed = room != nullptr && room->is_public();
    if (!listed &&
        !quotas().may_guess(connection_.origin(), rooms().secret_for(*code_), clock_now())) {
      if (request_.way == Way::back) return find_seat();
      return turn_away(Ending::refused,
                       "Too many wrong codes have come from your address. Wait a minute.");
    }
    // In a room that was asked for by its code, the caller may have a seat already.
    if (room != nullptr) return lobby_.admit(*room, let_go());

    const Location fallback =
        request_.way == Way::join_or_open ? place(false) : Location{Kind::nowhere};
    lobby_.station().find_room(
        game_, code_->key(), fallback.kind == Kind::here,
        [this, fallback, here = std::weak_ptr(present_)](const Location& found) {
          if (!here.expired()) join_by_code(found, fallback);
        });
  }

  void turn_away(Ending ending, std::string_view reason) { refuse(let_go(), ending, reason); }

 private:
  // It repeats its hello.
  void on_datagram(Bytes /*datagram*/, Time /*now*/) override {}
  void on_closed(std::string_view /*reason*/) override { let_go(); }

  Quotas& quotas() const { return lobby_.bouncer().quotas; }
  const GameRooms& rooms() const { return lobby_.games()[game_]; }

  Connection& let_go() {
    present_.reset();
    retry_.cancel();
    usher_.guests_.retire(*this);
    return connection_;
  }

  void refuse_code() {
    if (!code_) return turn_away(Ending::no_such_room, RoomCode::rule);
    turn_away(Ending::no_such_room,
              fmt::format("No room has the code {}. It may be mistyped, or the room has closed.",
                          code_->spelling()));
  }

  void join_world() {
    if (request_.way == Way::join && (!code_ || code_->key() != Lobby::world_code().key())) {
      return refuse_code();
    }
    const Location found = lobby_.station().find_world(game_);
    if (found.kind == Kind::here) return lobby_.admit_to_world(game_, let_go());
    send_on(found, world_interval);
  }

  Location place(bool is_public) {
    const bool may_stay = rooms().config->runs_here && !lobby_.station().draining();
    return request_.placed && may_stay ? Location{Kind::here}
                                       : lobby_.station().place_room(game_, is_public);
  }

  void find_seat() {
    const bool is_public = request_.way != Way::create;
    HostedRoom* room = is_public ? rooms().public_room_with_a_seat() : nullptr;
    if (room != nullptr && !lobby_.full() && !lobby_.station().draining())
      return lobby_.admit(*room, let_go());
    const Location found = place(is_public);
    if (found.kind == Kind::here) return lobby_.admit_to_new_room(game_, {}, is_public, let_go());
    send_on(found, room_interval);
  }

  void join_by_code(const Location& found, const Location& fallback) {
    if (HostedRoom* room = rooms().find(*code_)) return lobby_.admit(*room, let_go());
    // Opening a room also shows that there was none.
    if (found.kind == Kind::here || found.kind == Kind::nowhere)
      quotas().note_wrong(connection_.origin(), clock_now());
    if (found.kind == Kind::here) return lobby_.admit_to_new_room(game_, code_, false, let_go());
    if (found.kind != Kind::nowhere) return send_on(found, room_interval);
    if (request_.way == Way::back) return find_seat();
    request_.way == Way::join ? refuse_code() : send_on(fallback, room_interval);
  }

  /// `found` is anywhere but here.
  void send_on(const Location& found, Duration retry_interval) {
    if (found.kind == Kind::unknown) {
      if (clock_now() >= deadline_) return turn_away(Ending::adjourned, found.text);
      retry_.set(clock_now() + retry_interval);
    } else if (found.kind == Kind::nowhere) {
      // In a network, another server may have it in a moment.
      turn_away(lobby_.in_network() ? Ending::adjourned : Ending::refused,
                rooms().config->closed_because);
    } else if (connection_.is_stream()) {
      connection_.send_text(Referral{.go = found.text}.text());
      let_go().close("That room is on another server.");
    } else {
      turn_away(Ending::refused, "That room is on " + found.text);
    }
  }

  Usher& usher_;
  Lobby& lobby_;
  std::size_t game_;
  RoomRequest request_;
  std::optional<RoomCode> code_;
  Connection& connection_;
  Time deadline_;
  Alarm retry_;
  std::shared_ptr<bool> present_ = std::make_shared<bool>();  ///< For answers that come too late.
};

Usher::Usher(EventLoop& loop, Lobby& lobby) : loop_(loop), lobby_(lobby), guests_(loop) {}
Usher::~Usher() = default;

void Usher::join(std::size_t game, const RoomRequest& request, Connection& connection) {
  Bouncer& bouncer = lobby_.bouncer();
  if (const std::string ban = bouncer.standing_of(connection.origin(), "").ban; !ban.empty()) {
    bouncer.quotas.count(Limit::banned);
    return refuse(connection, Ending::refused, ban);
  }
  if (!bouncer.quotas.allows_connections(connection.origin(), clock_now())) {
    return refuse(connection, Ending::full, "Too many connections come from your address.");
  }
  guests_.add(*this, game, request, connection).proceed();
}

void Usher::close_all(std::string_view reason) {
  for (Guest* guest : guests_.members()) guest->turn_away(Ending::adjourned, reason);
}

}  // namespace tandem::detail::host
