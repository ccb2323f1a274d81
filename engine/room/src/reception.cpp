#include "reception.hpp"

#include <algorithm>
#include <string>

#include "messages.hpp"

namespace tandem::detail {

Member* Reception::find(ConnectionId id) const {
  const auto found = index_.find(id);
  return found == index_.end() ? nullptr : found->second;
}

ConnectionId Reception::connect(Peer& peer, Admit admit, Time now) {
  members_.emplace_back(room_, index_, admit, now).add_path(++last_connection_, peer);
  return last_connection_;
}

void Reception::sweep() {
  members_.remove_if([this](const Member& member) {
    if (!member.open() && member.player()) seating_->release(member.player());
    return !member.open();
  });
}

void Reception::greet(ConnectionId id, BitReader& in, Time now) {
  Member& member = *find(id);
  const Hello hello = Hello::read(in);
  if (!in.ok()) return member.close(Ending::bad_packet, malformed_text);
  if (hello.version != protocol_version || hello.schema != schema_) {
    return member.close(Ending::wrong_version, "The server runs another version of the game.");
  }
  if (member.restart_if_lapsed(now)) return;
  if (member.player()) return welcome(id, hello.stamp, now);
  if (Member* known = hello.session ? member_with(*hello.session) : nullptr) {
    known->add_path(id, member.take_path(id, now));
    return welcome(id, hello.stamp, now);
  }
  keeper_ != nullptr ? knock(id, hello, now) : find_seat(id, hello, now);
}

void Reception::find_seat(ConnectionId id, const Hello& hello, Time now) {
  PlayerId known = hello.resume ? seating_->owner_of(hello.resume->token) : PlayerId{};
  if (Member* holder = holder_of(known)) {
    if (hello.resume->take_over || hello.session || !holder->connected()) {
      return take_over(id, *holder, hello, hello.stamp, now);
    }
    known = {};
  }
  const bool may_enter = find(id)->admit() == Admit::anyone;
  seat(id, may_enter ? seating_->admit(hello.name, *room_.world, known) : PlayerId{}, hello.stamp,
       now);
}

void Reception::knock(ConnectionId id, const Hello& hello, Time now) {
  // A connection is identified once, however often it repeats its hello.
  const auto [found, is_new] = callers_.try_emplace(id);
  Caller& caller = found->second;
  caller.hello = hello;
  caller.heard = now;
  if (is_new) caller.identity = identify(hello);
  const Identity& identity = caller.identity;
  if (!identity.refusal.empty()) return find(id)->close(Ending::refused, identity.refusal);
  keeper_->fetch(identity.key, room_.world->tick);
}

Identity Reception::identify(const Hello& hello) {
  Credentials credentials{.login = hello.login};
  if (hello.resume) credentials.guest = hello.resume->token;
  if (room_.options->identify) return room_.options->identify(credentials);
  const ResumeToken token = credentials.guest ? *credentials.guest : tokens_->draw();
  return {.key = "guest:" + std::to_string(sip_hash(token, 0)), .guest = token};
}

void Reception::let_callers_in(Time now) {
  std::erase_if(callers_, [&](const auto& entry) {
    const Member* member = find(entry.first);
    return member == nullptr || member->player() || let_in(entry.first, entry.second, now);
  });
}

bool Reception::let_in(ConnectionId id, const Caller& caller, Time now) {
  const auto& [identity, hello, heard] = caller;
  // The wait is no part of the round trip that the client works out from its stamp.
  const std::uint32_t stamp = hello.stamp + static_cast<std::uint32_t>((now - heard).count());
  if (Member* holder = holder_of(keeper_->player_of(identity.key))) {
    take_over(id, *holder, hello, stamp, now);
    return true;
  }
  const Keeper::Fetch fetch = keeper_->fetch(identity.key, room_.world->tick);
  if (fetch == Keeper::Fetch::waiting) return false;
  if (fetch == Keeper::Fetch::failed) {
    find(id)->close(Ending::refused,
                    "Your saved game cannot be read just now. It has not been touched.");
    return true;
  }
  const bool may_enter = find(id)->admit() == Admit::anyone;
  seat(id, may_enter ? seating_->admit(identity, hello.name, *room_.world) : PlayerId{}, stamp,
       now);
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
  welcome(id, stamp, now);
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
