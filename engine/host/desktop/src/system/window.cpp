#include "system/window.hpp"

#include <algorithm>
#include <stdexcept>
#include <string_view>

#include <fmt/core.h>

namespace tandem::detail::desktop {
namespace {

[[noreturn]] void fail(std::string_view what) {
  throw std::runtime_error(fmt::format("{}: {}", what, SDL_GetError()));
}

/// On X11, desktops state their scale as Xft.dpi, which SDL2 does not report. Xlib is looked up as
/// SDL does it, so that the program also starts where there is none.
double scale_of_display() {
  if (std::string_view(SDL_GetCurrentVideoDriver()) != "x11") return 1;
  const Owned<void, SDL_UnloadObject> xlib(SDL_LoadObject("libX11.so.6"));
  if (!xlib) return 1;
  const auto find = [&](const char* name) { return SDL_LoadFunction(xlib.get(), name); };
  void* const display = reinterpret_cast<void* (*)(const char*)>(find("XOpenDisplay"))(nullptr);
  if (display == nullptr) return 1;
  using GetDefault = const char* (*)(void*, const char*, const char*);
  const char* const stated =
      reinterpret_cast<GetDefault>(find("XGetDefault"))(display, "Xft", "dpi");
  const double scale = stated != nullptr ? SDL_atof(stated) / 96 : 1;
  reinterpret_cast<int (*)(void*)>(find("XCloseDisplay"))(display);
  return scale > 1 ? std::min(scale, 4.0) : 1;
}

}  // namespace

Window::Video::Video() {
  SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_TOUCH_EVENTS, "0");
  SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  if (SDL_InitSubSystem(SDL_INIT_VIDEO) != 0) fail("cannot reach a display");
  // With no display, SDL falls back on one that nobody can see.
  if (std::string_view(SDL_GetCurrentVideoDriver()) == "offscreen" &&
      SDL_GetHint(SDL_HINT_VIDEODRIVER) == nullptr) {
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    throw std::runtime_error("cannot reach a display: check DISPLAY or WAYLAND_DISPLAY");
  }
}

Window::Video::~Video() { SDL_QuitSubSystem(SDL_INIT_VIDEO); }

Window::Window(const std::string& title, Vec size) : scale_(scale_of_display()) {
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_ES);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 0);
  for (const SDL_GLattr channel : {SDL_GL_RED_SIZE, SDL_GL_GREEN_SIZE, SDL_GL_BLUE_SIZE}) {
    SDL_GL_SetAttribute(channel, 8);
  }
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const auto scaled = [this](double points) { return static_cast<int>(points * scale_); };
  window_.reset(SDL_CreateWindow(
      title.c_str(), SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, scaled(size.x), scaled(size.y),
      SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI));
  if (!window_) fail("cannot open a window for OpenGL ES 3");
  SDL_SetWindowMinimumSize(handle(), scaled(240), scaled(240));
  context_.reset(SDL_GL_CreateContext(handle()));
  if (!context_) fail("the graphics driver does not offer OpenGL ES 3");
  SDL_GL_MakeCurrent(handle(), nullptr);
  crosshair_.reset(SDL_CreateSystemCursor(SDL_SYSTEM_CURSOR_CROSSHAIR));
}

Vec Window::pixels() const {
  int width = 0;
  int height = 0;
  SDL_GL_GetDrawableSize(handle(), &width, &height);
  return {std::max(width, 1), std::max(height, 1)};
}

Vec Window::size() const {
  int width = 0;
  int height = 0;
  SDL_GetWindowSize(handle(), &width, &height);
  return Vec{std::max(width, 1), std::max(height, 1)} / scale_;
}

bool Window::visible() const {
  return (SDL_GetWindowFlags(handle()) & (SDL_WINDOW_MINIMIZED | SDL_WINDOW_HIDDEN)) == 0;
}

bool Window::full_screen() const {
  return (SDL_GetWindowFlags(handle()) & SDL_WINDOW_FULLSCREEN) != 0;
}

Duration Window::refresh_interval() const {
  SDL_DisplayMode mode{};
  SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(handle()), &mode);
  return from_seconds(1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : 60));
}

void Window::set_title(const std::string& title) {
  if (title != SDL_GetWindowTitle(handle())) SDL_SetWindowTitle(window_.get(), title.c_str());
}

void Window::set_full_screen(bool on) {
  SDL_SetWindowFullscreen(window_.get(), on ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
}

void Window::show_crosshair(bool on) {
  SDL_Cursor* const wanted = on && crosshair_ ? crosshair_.get() : SDL_GetDefaultCursor();
  if (wanted != SDL_GetCursor()) SDL_SetCursor(wanted);
}

}  // namespace tandem::detail::desktop
