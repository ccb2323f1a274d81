#include "client/line.hpp"

#include <algorithm>

#include "io/process.hpp"
#include "referral.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration first_patience = 8s;
constexpr Duration shortest_pause = 125ms;
constexpr Duration longest_pause = 2s;
/// Datagrams that do not work are opened anew, ever less often.
constexpr Duration shortest_request_interval = 4s;
constexpr Duration longest_request_interval = 64s;
/// Servers whose directories disagree must not pass a client round at full speed.
constexpr int most_quick_referrals = 4;

}  // namespace

void Line::End::close() {
  if (connection == nullptr) return;
  line_.client_.detach(*connection);
  attached = false;
  std::exchange(connection, nullptr)->close("");
}

void Line::End::on_datagram(Bytes datagram, Time now) {
  line_.client_.receive(*connection, datagram, now);
  line_.follow_client();
}

void Line::End::on_closed(std::string_view reason) {
  line_.client_.detach(*std::exchange(connection, nullptr));
  line_.lost(*this, reason);
}

Line::Line(Dialler& dialler, RoomRequest room, Client& client, std::function<void()> after_event)
    : dialler_(&dialler),
      room_(std::move(room)),
      client_(client),
      after_event_(std::move(after_event)),
      alarm_(dialler.loop(), [this] { update(); }) {
  alarm_.set(Time::min());
}

void Line::hang_up() {
  over_ = true;
  alarm_.cancel();
  for (End* end : {main_, spare_, &datagrams_}) end->close();
}

std::string_view Line::transport() const {
  const Transport* used = client_.transport();
  if (used == nullptr) return "none";
  return used->is_stream() ? "ws" : "udp";
}

void Line::follow_client() {
  if (over_) return;
  if (client_.status() == ClientStatus::closed) {
    hang_up();
  } else {
    // Never later: a frame updates the client too, and must not put off the dialling.
    alarm_.set(std::min(alarm_.due(), client_.next_update()));
  }
  if (after_event_) after_event_();
}

void Line::update() {
  const Time now = clock_now();
  client_.update(now);
  if (client_.status() == ClientStatus::playing && main_->attached) dials_ = 0;
  if (!spare_->in_use() && now >= last_dial_ + pause_ && needs_dialling()) dial(now);
  if (dialler_->uses_streams() && dialler_->uses_datagrams()) ask_for_datagrams(now);
  follow_client();
}

bool Line::needs_dialling() const {
  if (dialler_->uses_streams()) return client_.wants_stream();
  // Datagrams survive a change of address, so only a long silence calls for new ones.
  return !main_->attached || (client_.status() == ClientStatus::reconnecting &&
                              clock_now() > last_dial_ + first_patience);
}

void Line::dial(Time now) {
  const bool first = client_.stats().sessions == 0;
  // By chance, so that the clients of a restarted server do not all come at once.
  const Duration spread{system_random() % shortest_pause.count()};
  const bool again = !first && now - last_dial_ < 2 * first_patience;
  pause_ = again ? std::min(2 * pause_, longest_pause) + spread : shortest_pause;
  last_dial_ = now;
  room_.placed = std::exchange(referred_, false);
  if (!room_.placed) referrals_ = 0;
  if (dials_++ > 0 && !room_.placed && !servers_.empty()) {
    turn_to(servers_[next_server_++ % servers_.size()]);
  }
  if (!dialler_->uses_streams()) return open_datagrams(*spare_, room_now(), std::nullopt);

  // A dial into a network that is down gets no answer, and should not outlast the outage by much.
  const Duration patience = first ? first_patience : 1500ms + (2 * pause_);
  spare_->connection = spare_->stream =
      &dialler_->open_stream(address_, room_now(), patience, *spare_);
  spare_->stream->on_text([this, end = spare_](std::string_view text) {
    read_text(*end, text);
    return std::string();
  });
}

void Line::read_text(End& end, std::string_view text) {
  if (const std::optional<Directions> told = Directions::read(text)) {
    datagrams_.close();
    open_datagrams(datagrams_, {RoomRequest::Way::join, std::string(client_.room_code())}, told);
    return;
  }
  Referral referral = Referral::read(text);
  if (!referral.servers.empty()) {
    servers_ = std::move(referral.servers);
    servers_.push_back(dialler_->server());
    next_server_ = 0;
  }
  if (referral.go.empty() || !turn_to(referral.go)) return;
  end.close();
  referred_ = true;
  if (++referrals_ <= most_quick_referrals) last_dial_ = clock_now() - pause_;
  alarm_.set(Time::min());
}

bool Line::turn_to(const std::string& server) {
  try {
    dialler_ = &dialler_->to(server, dialler_->game());
    address_ = 0;
    return true;
  } catch (const std::runtime_error& error) {
    problem_ = error.what();
    return false;
  }
}

void Line::ask_for_datagrams(Time now) {
  if (client_.status() != ClientStatus::playing) return;
  if (!client_.transport()->is_stream()) {
    request_interval_ = shortest_request_interval;
    next_request_ = now + request_interval_;
  } else if (now >= next_request_) {
    request_interval_ =
        std::clamp(2 * request_interval_, shortest_request_interval, longest_request_interval);
    next_request_ = now + request_interval_;
    main_->stream->send_text(Directions::request);
  }
}

void Line::open_datagrams(End& end, const RoomRequest& room,
                          const std::optional<Directions>& told) {
  try {
    end.connection = &dialler_->open_datagrams(address_, room, first_patience, told, end);
  } catch (const std::runtime_error& error) {
    lost(end, error.what());
  }
}

void Line::opened(End& end) {
  if (&end == spare_) {
    // The old one has come back to life meanwhile.
    if (!needs_dialling() && main_->attached && dialler_->uses_streams()) return end.close();
    main_->close();
    std::swap(main_, spare_);
    problem_.clear();
    next_request_ = {};
    request_interval_ = {};
  }
  end.attached = true;
  client_.attach(*end.connection);
  follow_client();
}

void Line::lost(End& end, std::string_view reason) {
  const bool was_open = std::exchange(end.attached, false);
  if (&end != &datagrams_) {
    problem_ = reason;
    if (!was_open) ++address_;
    const bool tried_all = was_open || address_ >= dialler_->addresses().size();
    if (client_.status() == ClientStatus::connecting && tried_all) client_.give_up();
  }
  follow_client();
}

RoomRequest Line::room_now() const {
  using enum RoomRequest::Way;
  if (client_.stats().sessions == 0) return room_;
  const bool is_public = room_.way == any_public || room_.way == back;
  return {is_public ? back : join_or_open, std::string(client_.room_code()), room_.placed};
}

}  // namespace tandem::detail::host
