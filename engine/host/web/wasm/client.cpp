// The exports of client.wasm. Those that take the player's input need a session, which `join`
// makes.
#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include <tandem/player/session.hpp>
#include <tandem/render/detail/renderer.hpp>
#include <tandem/web/view.hpp>

#include "platform.hpp"

namespace tandem::web {

namespace page {
void TANDEM_IMPORT(send_on)(bool stream, const std::uint8_t* datagram, std::size_t size);
bool TANDEM_IMPORT(congested)(bool stream);
void TANDEM_IMPORT(seated)(const char* room, std::size_t room_size, const void* token,
                           std::size_t token_size);
void TANDEM_IMPORT(ended)(Ending ending, const char* text, std::size_t size);
}  // namespace page

namespace {

class PageTransport final : public Transport {
 public:
  constexpr explicit PageTransport(bool stream) : stream_(stream) {}

  void send(Bytes datagram) override { page::send_on(stream_, datagram.data(), datagram.size()); }
  bool congested() const override { return page::congested(stream_); }
  bool is_stream() const override { return stream_; }

 private:
  bool stream_;
};

PageTransport socket{true};
PageTransport channel{false};
PagePlatform platform;
std::optional<detail::Renderer> renderer;
std::optional<host::Session> session;
std::optional<Resume> next_resume;
std::string next_login;
std::optional<Ticket> next_ticket;

Transport& transport(bool stream) { return stream ? socket : channel; }
detail::Devices& devices() { return session->stage().devices(); }

}  // namespace

/// For the first context, and for each that replaces a lost one.
bool TANDEM_EXPORT(open_graphics)() {
  if (session) session->stage().forget_textures();
  return renderer.emplace().usable();
}

/// Makes the next `join` ask for an earlier place. The inbox holds its token.
void TANDEM_EXPORT(resume)(bool take_over) {
  Resume& resume = next_resume.emplace(Resume{.take_over = take_over});
  std::memcpy(resume.token.data(), page::inbox.data(), sizeof resume.token);
}

/// Makes the next `join` show a login service's token, which the inbox holds.
void TANDEM_EXPORT(log_in)(std::size_t size) { next_login = page::inbox_text(size); }

/// The same for a portal's ticket.
void TANDEM_EXPORT(show_ticket)() {
  std::memcpy(next_ticket.emplace().data(), page::inbox.data(), sizeof(Ticket));
}

/// The inbox holds the name.
void TANDEM_EXPORT(join)(std::size_t name_size, bool touch_screen, bool local) {
  session.emplace(make_view, platform,
                  ClientOptions{.name = std::string(page::inbox_text(name_size)),
                                .resume = std::exchange(next_resume, std::nullopt),
                                .login = std::exchange(next_login, {}),
                                .ticket = std::exchange(next_ticket, std::nullopt),
                                .local = local},
                  page::now);
  if (touch_screen) devices().expect(Device::touch);
}

void TANDEM_EXPORT(set_up_overlay)(bool shown, bool sliders) {
  if (shown) session->overlay().toggle();
  if (sliders) session->overlay().offer_sliders();
}

/// Once it is playing.
void TANDEM_EXPORT(report_seat)() {
  const std::string_view code = session->client().room_code();
  const ResumeToken token = session->client().resume_token();
  page::seated(code.data(), code.size(), token.data(), sizeof token);
}

void TANDEM_EXPORT(attach)(bool stream) { session->client().attach(transport(stream)); }
void TANDEM_EXPORT(detach)(bool stream) { session->client().detach(transport(stream)); }
bool TANDEM_EXPORT(wants_stream)() { return session->client().wants_stream(); }
bool TANDEM_EXPORT(on_datagrams)() { return session->client().transport() == &channel; }

void TANDEM_EXPORT(receive)(std::size_t size, bool stream) {
  session->client().receive(transport(stream), page::read_inbox(size), page::now());
}

/// Gives the milliseconds until the next update.
double TANDEM_EXPORT(update)() {
  session->client().update(page::now());
  return to_ms(session->client().next_update() - page::now());
}

ClientStatus TANDEM_EXPORT(status)() { return session->client().status(); }
int TANDEM_EXPORT(sessions)() { return session->client().stats().sessions; }

/// Why it is closed, or reconnecting.
void TANDEM_EXPORT(report_ending)() {
  const Client& client = session->client();
  page::ended(client.ending(), client.ending_text().data(), client.ending_text().size());
}

void TANDEM_EXPORT(leave)() { session->client().leave(); }
void TANDEM_EXPORT(give_up)() { session->client().give_up(); }

void TANDEM_EXPORT(draw)(double width, double height, double density, bool reduced_motion) {
  const detail::Display display{
      .size = {width, height}, .density = density, .reduced_motion = reduced_motion};
  session->draw(display, page::now());
  renderer->draw(session->stage().end_frame());
}

void TANDEM_EXPORT(key)(int key, bool down) { devices().key(static_cast<Key>(key), down); }
void TANDEM_EXPORT(mouse)(double x, double y) { devices().mouse({x, y}); }
void TANDEM_EXPORT(wheel)(double notches) { devices().turn_wheel(notches); }
void TANDEM_EXPORT(touch)(int id, int phase, double x, double y) {
  devices().touch(id, static_cast<detail::TouchPhase>(phase), {x, y});
}
void TANDEM_EXPORT(gamepad)(double left_x, double left_y, double right_x, double right_y) {
  devices().gamepad({left_x, left_y}, {right_x, right_y});
}
void TANDEM_EXPORT(release_all)() { devices().release_all(); }
bool TANDEM_EXPORT(reads_text)() { return devices().reads_text(); }
/// The inbox holds the line.
void TANDEM_EXPORT(close_field)(std::size_t size) { devices().close_field(page::inbox_text(size)); }

void TANDEM_EXPORT(report_stats)() {
  const ClientStats& stats = session->client().stats();
  const auto count = [](const char* name, std::uint64_t value) {
    page::report(name, static_cast<double>(value));
  };
  count("player", stats.player.number);
  page::report("tick", std::floor(stats.server_tick));
  page::report("rtt_ms", to_ms(stats.rtt));
  page::report("jitter_ms", to_ms(stats.jitter));
  page::report("loss", stats.loss);
  count("bytes_down", stats.bytes_down);
  count("bytes_up", stats.bytes_up);
  count("snapshots", stats.snapshots);
  page::report("snapshot_tick", static_cast<double>(stats.newest_snapshot));
  count("checked", stats.checked);
  count("mismatches", stats.mismatches);
  count("corrections", stats.corrections);
  count("resyncs", stats.resyncs);
  count("frames", stats.frames);
}

}  // namespace tandem::web
