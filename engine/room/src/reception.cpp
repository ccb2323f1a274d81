#include "reception.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <tandem/core/utf8.hpp>
#include <tandem/room/detail/warden.hpp>

#include "messages.hpp"

namespace tandem::detail {

ConnectionId Reception::connect(Peer& peer, Admit admit, Time now) {
  members_.emplace_back(room_, index_, admit, now).add_path(++last_connection_, peer);
  return last_connection_;
}

void Reception::sweep() {
  members_.remove_if([this](const Member& member) {
    if (member.open() || !member.player()) return !member.open();
    if (is_native && customs_ != nullptr) customs_->release(member.player());
    seating_->release(member.player());
    return true;
  });
}

void Reception::greet(ConnectionId id, BitReader& in, Time now) {
  Member& member = *find(id);
  Hello hello = Hello::read(in);
  if (!in.ok()) return member.close(Ending::bad_packet, malformed_text);
  if (hello.version != protocol_version || hello.schema != schema_) {
    return member.close(Ending::wrong_version, "The server runs another version of the game.");
  }
  hello.name = clean_name(hello.name, room_.options->limits.name_bytes);
  if (member.handoff() != 0 || member.restart_if_lapsed(now)) return;
  if (member.player()) return welcome(id, hello.stamp, now);
  if (Member* known = hello.session ? member_with(*hello.session) : nullptr) {
    known->add_path(id, member.take_path(id, now));
    if (known->handoff() == 0) welcome(id, hello.stamp, now);
    return;
  }
  if (keeper_ == nullptr && (customs_ == nullptr || !hello.ticket)) {
    return find_seat(id, hello, hello.stamp, now);
  }
  knock(id, hello, now);
}

void Reception::find_seat(ConnectionId id, const Hello& hello, std::uint32_t stamp, Time now) {
  PlayerId known = hello.resume ? seating_->owner_of(hello.resume->token) : PlayerId{};
  if (Member* holder = holder_of(known)) {
    if (hello.resume->take_over || hello.session || !holder->connected()) {
      return take_over(id, *holder, hello, stamp, now);
    }
    known = {};
  }
  const bool may_enter = find(id)->admit() == Admit::anyone;
  seat(id, may_enter ? seating_->admit(hello.name, *room_.world, known) : PlayerId{}, stamp, now);
}

void Reception::knock(ConnectionId id, const Hello& hello, Time now) {
  // A connection is identified once, however often it repeats its hello.
  const auto [found, is_new] = callers_.try_emplace(id);
  Caller& caller = found->second;
  caller.hello = hello;
  caller.heard = now;
  if (!is_new) return;

  if (customs_ != nullptr && hello.ticket != Ticket{}) caller.ticket = hello.ticket;
  if (!caller.ticket || hello.resume || !hello.login.empty()) {
    caller.identity =
        identify({hello.resume ? std::optional{hello.resume->token} : std::nullopt, hello.login});
  }
  // A ticket needs nothing beside it, and a match lets anyone play.
  const Identity& identity = caller.identity;
  const bool seated = keeper_ != nullptr && keeper_->player_of(identity.key);
  caller.stranger = caller.ticket || (keeper_ != nullptr && !seated);
  if (caller.stranger && !allow_stranger(*find(id))) return;
  if (!identity.refusal.empty() && !caller.ticket && keeper_ != nullptr) {
    return find(id)->close(Ending::refused, identity.refusal);
  }
  if (keeper_ != nullptr && !caller.ticket) keeper_->fetch(identity.key, room_.world->tick);
  // A crossing should not wait for a tick.
  if (is_native && customs_ != nullptr && let_traveller_in(id, caller, now)) callers_.erase(found);
}

bool Reception::allow_stranger(Member& member) const {
  Warden* warden = room_.options->warden;
  if (!is_native || warden == nullptr || warden->allow_stranger(member.origin())) return true;
  member.close(Ending::refused,
               "Too many new players have come from your address. Try again later.");
  return false;
}

void Reception::recognise(const Member& member) const {
  if (is_native && room_.options->warden != nullptr)
    room_.options->warden->recognise(member.origin());
}

Identity Reception::identify(const Credentials& credentials) {
  if (room_.options->identify) return room_.options->identify(credentials);
  const ResumeToken token = credentials.guest ? *credentials.guest : tokens_->draw();
  return {.key = "guest:" + std::to_string(sip_hash(token, 0)), .guest = token};
}

std::string Reception::guest_key(const ResumeToken& token) { return identify({token}).key; }

void Reception::let_callers_in(Time now) {
  const bool has_customs = is_native && customs_ != nullptr;
  if (has_customs && keeper_ != nullptr && has_callers()) keeper_->read_replies();
  for (auto next = callers_.begin(); next != callers_.end();) {
    auto& [id, caller] = *next;
    const Member* member = find(id);
    const bool done = member == nullptr || member->player() || member->handoff() != 0 ||
                      (has_customs ? let_traveller_in(id, caller, now) : let_in(id, caller, now));
    next = done ? callers_.erase(next) : std::next(next);
  }
  if (has_customs) customs_->forget_verdicts();
}

bool Reception::let_in(ConnectionId id, Caller& caller, Time now) {
  Member* holder = holder_of(keeper_->player_of(caller.identity.key));
  if (holder == nullptr) return seat_caller(id, caller, now);
  take_over(id, *holder, caller.hello, caller.stamp(now), now);
  return true;
}

bool Reception::let_traveller_in(ConnectionId id, Caller& caller, Time now) {
  Identity& identity = caller.identity;
  if (caller.request != 0) {
    const Customs::Verdict verdict = customs_->take_verdict(caller.request);
    if (!verdict) return false;
    const auto* admitted = std::get_if<Border::Admitted>(&*verdict);
    if (const auto* refused = std::get_if<Border::Refused>(&*verdict)) {
      find(id)->close(Ending::refused, refused->reason);
    } else if (const auto* sent = std::get_if<Border::SentOn>(&*verdict)) {
      find(id)->close(Ending::travelled, sent->passage->text());
    } else if (admitted == nullptr) {
      find_seat(id, caller.hello, caller.stamp(now), now);
    }
    if (admitted == nullptr) return true;
    identity = {admitted->person.key, admitted->person.token, admitted->person.name};
    // A first visit is the one thing that makes a new entry.
    if (admitted->visit > 1 && std::exchange(caller.stranger, false)) recognise(*find(id));
    caller.request = 0;
    caller.ticket.reset();
  }
  if (!caller.ticket) {
    // Who has a seat here needs no database, which may be away.
    const bool resumes = keeper_ == nullptr && caller.hello.resume && identity.key.empty();
    const PlayerId player = resumes ? seating_->owner_of(caller.hello.resume->token)
                                    : customs_->player_of(identity.key);
    if (Member* holder = holder_of(player)) {
      take_over(id, *holder, caller.hello, caller.stamp(now), now);
      return true;
    }
    if (customs_->cleared(identity.key)) return seat_caller(id, caller, now);
    if (customs_->leaving(identity.key)) return false;
    if (!customs_->has_seat_for(identity.key) || find(id)->admit() != Admit::anyone) {
      seat(id, {}, 0, now);
      return true;
    }
  }
  const std::string& name = identity.name.empty() ? caller.hello.name : identity.name;
  caller.request =
      customs_->enter({{identity.key, clean_name(name, max_name_bytes), identity.guest},
                       !caller.hello.login.empty() && !identity.key.empty(),
                       caller.ticket});
  return false;
}

bool Reception::seat_caller(ConnectionId id, const Caller& caller, Time now) {
  const Identity& identity = caller.identity;
  const Keeper::Fetch fetch =
      keeper_ != nullptr ? keeper_->fetch(identity.key, room_.world->tick) : Keeper::Fetch::ready;
  if (fetch == Keeper::Fetch::waiting) return false;
  if (fetch == Keeper::Fetch::failed) {
    find(id)->close(Ending::refused, unreadable_text);
    return true;
  }
  if (caller.stranger && keeper_ != nullptr && keeper_->knows(identity.key)) recognise(*find(id));
  find(id)->identify(identity.key);
  PlayerId player;
  const bool may_enter = find(id)->admit() == Admit::anyone;
  if (is_native && customs_ != nullptr) {
    if (may_enter || customs_->awaits(identity.key))
      player = customs_->seat(identity.key, *room_.world);
  } else if (may_enter) {
    player = seating_->admit(identity, caller.hello.name, *room_.world);
  }
  seat(id, player, caller.stamp(now), now);
  return true;
}

void Reception::take_over(ConnectionId id, Member& holder, const Hello& hello, std::uint32_t stamp,
                          Time now) {
  Member& member = *find(id);
  // It is reconnecting by itself, and missed the news that another has its seat. Were it to take
  // the seat back, two tabs could evict each other for ever.
  if (hello.session && holder.connected() && holder.key()) {
    return member.close(Ending::dismissed, joined_elsewhere_text);
  }
  const PlayerId player = holder.player();
  member.succeed(holder);
  seat(id, player, stamp, now);
}

void Reception::seat(ConnectionId id, PlayerId player, std::uint32_t stamp, Time now) {
  Member& member = *find(id);
  if (!player) {
    const bool by_room = member.admit() == Admit::anyone;
    return member.close(Ending::full, by_room ? "The room is full." : "The server is full.");
  }
  member.seat(player, tokens_->draw());
  member.review();
  if (member.open()) welcome(id, stamp, now);
}

void Reception::welcome(ConnectionId id, std::uint32_t stamp, Time now) {
  Member& member = *find(id);
  const Pacer& pacer = *room_.pacer;
  const std::int64_t fraction = (now - pacer.due_in(-1)) * 256 / pacer.tick_length();
  datagram_.clear();
  Welcome{.player = member.player(),
          .tick = room_.world->tick,
          .tick_fraction = static_cast<std::uint8_t>(std::clamp<std::int64_t>(fraction, 0, 255)),
          .snapshot_rate = room_.game->settings.snapshot_rate,
          .seed = room_.world->seed,
          .stamp = stamp,
          .token = seating_->token_of(member.player()),
          .session = *member.key(),
          .room_code = room_.options->code,
          .wants_reports = room_.detective != nullptr}
      .write(datagram_);
  member.answer(id, datagram_.data());
}

Member* Reception::holder_of(PlayerId player) {
  const auto found = std::ranges::find(members_, player, &Member::player);
  return player && found != members_.end() ? &*found : nullptr;
}

Member* Reception::member_with(const SessionKey& key) {
  const auto found = std::ranges::find_if(members_, [&key](const Member& member) {
    return member.key() && same_secret(*member.key(), key);
  });
  return found != members_.end() ? &*found : nullptr;
}

}  // namespace tandem::detail
