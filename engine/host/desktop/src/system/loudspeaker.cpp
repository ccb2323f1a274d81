#include "system/loudspeaker.hpp"

#include <SDL.h>

#include <tandem/render/detail/platform.hpp>

namespace tandem::detail::desktop {

Loudspeaker::Loudspeaker() : started_(SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
  if (!started_) return;
  const auto fill = [](void* mixer, Uint8* stream, int bytes) {
    static_cast<Mixer*>(mixer)->mix({reinterpret_cast<float*>(stream), bytes / sizeof(float)});
  };
  const SDL_AudioSpec wanted{.freq = Platform::sample_rate,
                             .format = AUDIO_F32SYS,
                             .channels = 2,
                             .samples = 512,
                             .callback = fill,
                             .userdata = &mixer_};
  device_ = SDL_OpenAudioDevice(nullptr, 0, &wanted, nullptr, 0);
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

Loudspeaker::~Loudspeaker() {
  if (device_ != 0) SDL_CloseAudioDevice(device_);
  if (started_) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

bool Loudspeaker::audible() const {
  if (device_ == 0) return false;
  SDL_LockAudioDevice(device_);
  const bool has_free_voice = mixer_.has_free_voice();
  SDL_UnlockAudioDevice(device_);
  return has_free_voice;
}

void Loudspeaker::play(std::span<const float> samples, double gain, double pan) {
  if (device_ == 0) return;
  SDL_LockAudioDevice(device_);
  // A little detuning keeps a repeated sound from wearing on the ear.
  mixer_.start(samples, gain, pan, random_.real(0.98, 1.02));
  SDL_UnlockAudioDevice(device_);
}

}  // namespace tandem::detail::desktop
