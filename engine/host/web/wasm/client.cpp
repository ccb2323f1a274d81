// The exports of client.wasm, besides those of connection.cpp. Those that take the player's input
// need a session, which `join` makes.
#include <optional>

#include <tandem/player/session.hpp>
#include <tandem/render/detail/renderer.hpp>
#include <tandem/web/view.hpp>

#include "connection.hpp"
#include "platform.hpp"

namespace tandem::detail::web {

namespace {

PagePlatform platform;
std::optional<Renderer> renderer;
std::optional<host::Session> session;

Devices& devices() { return session->stage().devices(); }

}  // namespace

Client& current_client() { return session->client(); }

/// For the first context, and for each that replaces a lost one.
bool TANDEM_EXPORT(open_graphics)() {
  if (session) session->stage().forget_textures();
  return renderer.emplace().usable();
}

/// The inbox holds the name.
void TANDEM_EXPORT(join)(std::size_t name_size, bool touch_screen, bool local) {
  session.emplace(make_view, platform, options_to_join(name_size, local), page::now);
  if (touch_screen) devices().expect(Device::touch);
}

void TANDEM_EXPORT(set_up_overlay)(bool shown, bool sliders) {
  if (shown) session->overlay().toggle();
  if (sliders) session->overlay().offer_sliders();
}

void TANDEM_EXPORT(draw)(double width, double height, double density, bool reduced_motion) {
  const Display display{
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

}  // namespace tandem::detail::web
