#pragma once

#include <string>

#include <SDL.h>

#include <tandem/core/time.hpp>
#include <tandem/core/vec.hpp>

#include "system/owned.hpp"

namespace tandem::detail::desktop {

/// The system's window, with an OpenGL ES 3 context that is current on no thread. It measures in
/// points, which are about a 96th of an inch.
class Window {
 public:
  /// Throws std::runtime_error.
  Window(const std::string& title, Vec size);

  SDL_Window* handle() const { return window_.get(); }
  SDL_GLContext context() const { return context_.get(); }

  Vec pixels() const;
  Vec size() const;
  /// SDL's coordinates per point. Only on X11, which leaves scaling to programs, is it not 1.
  double scale() const { return scale_; }
  bool visible() const;
  bool full_screen() const;
  Duration refresh_interval() const;

  void set_title(const std::string& title);
  void set_full_screen(bool on);
  void show_crosshair(bool on);

 private:
  struct Video {
    Video();
    Video(const Video&) = delete;
    Video& operator=(const Video&) = delete;
    ~Video();
  };

  Video video_;
  double scale_;
  Owned<SDL_Window, SDL_DestroyWindow> window_;
  Owned<void, SDL_GL_DeleteContext> context_;
  Owned<SDL_Cursor, SDL_FreeCursor> crosshair_;
};

}  // namespace tandem::detail::desktop
