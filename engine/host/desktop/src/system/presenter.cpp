#include "system/presenter.hpp"

#include <algorithm>
#include <stdexcept>

#include <GLES3/gl3.h>

#include <tandem/render/detail/renderer.hpp>

#include "system/cover_renderer.hpp"
#include "system/window.hpp"

namespace tandem::detail::desktop {
namespace {

/// Enlarges a corner of the window to all of it. The Renderer draws only to the window, and a
/// framebuffer cannot be copied onto itself, so the picture goes out and back.
class Stretcher {
 public:
  Stretcher() {
    glGenFramebuffers(1, &framebuffer_);
    glGenRenderbuffers(1, &storage_);
  }

  void stretch(Vec2<int> from, Vec2<int> to) {
    if (from == to) return;
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
    if (from != size_) {
      size_ = from;
      glBindRenderbuffer(GL_RENDERBUFFER, storage_);
      glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, from.x, from.y);
      glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER,
                                storage_);
    }
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, from.x, from.y, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBlitFramebuffer(0, 0, from.x, from.y, 0, 0, to.x, to.y, GL_COLOR_BUFFER_BIT, GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
  }

 private:
  unsigned framebuffer_ = 0;
  unsigned storage_ = 0;
  Vec2<int> size_;
};

Bitmap read_window(Vec2<int> size) {
  Bitmap bitmap{.width = size.x, .height = size.y};
  const std::ptrdiff_t row = 4 * std::ptrdiff_t{size.x};
  bitmap.rgba.resize(row * size.y);
  glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_UNSIGNED_BYTE, bitmap.rgba.data());
  // OpenGL's rows go upwards.
  for (int y = 0; y < size.y / 2; ++y) {
    const auto upper = bitmap.rgba.begin() + (y * row);
    std::swap_ranges(upper, upper + row, bitmap.rgba.end() - ((y + 1) * row));
  }
  return bitmap;
}

}  // namespace

Presenter::Presenter(const Window& window) : thread_([this, &window] { run(window); }) {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return usable_.has_value(); });
  if (*usable_) return;
  lock.unlock();
  thread_.join();
  throw std::runtime_error("the graphics driver refused the shaders");
}

Presenter::~Presenter() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  thread_.join();
}

bool Presenter::idle() const {
  const std::scoped_lock lock(mutex_);
  return !job_;
}

void Presenter::wait_until_idle() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !job_; });
}

void Presenter::present(Job job) {
  const std::scoped_lock lock(mutex_);
  job_ = std::move(job);
  changed_.notify_all();
}

void Presenter::run(const Window& window) {
  SDL_GL_MakeCurrent(window.handle(), window.context());
  SDL_GL_SetSwapInterval(1);
  CoverRenderer covers;
  Stretcher stretcher;
  Renderer renderer;

  std::unique_lock lock(mutex_);
  usable_ = renderer.usable();
  while (*usable_) {
    changed_.notify_all();
    changed_.wait(lock, [this] { return job_ || stopping_; });
    if (stopping_) break;
    const Job& job = *job_;
    lock.unlock();
    renderer.draw(job.picture);
    for (const Cover& cover : job.covers) covers.draw(cover, job.points);
    stretcher.stretch({job.picture.width, job.picture.height}, job.pixels);
    if (job.capture != nullptr) *job.capture = read_window(job.pixels);
    SDL_GL_SwapWindow(window.handle());
    lock.lock();
    job_.reset();
  }
  changed_.notify_all();
  SDL_GL_MakeCurrent(window.handle(), nullptr);
}

}  // namespace tandem::detail::desktop
