#include "io/process.hpp"

#include <sched.h>
#include <sys/resource.h>
#include <sys/signalfd.h>

#include <array>
#include <bit>
#include <cerrno>
#include <csignal>
#include <system_error>

#include <openssl/rand.h>

namespace tandem::detail::host {

StopSignals::StopSignals(EventLoop& loop, std::function<void()> on_hangup)
    : on_hangup_(std::move(on_hangup)) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGINT);
  sigaddset(&set, SIGTERM);
  if (on_hangup_) sigaddset(&set, SIGHUP);
  ::sigprocmask(SIG_BLOCK, &set, nullptr);
  signals_ = Descriptor(::signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC));
  if (!signals_ || !loop.watch(signals_, *this)) {
    throw std::system_error(errno, std::generic_category(), "cannot wait for signals");
  }
}

void StopSignals::on_ready(Readiness /*ready*/) {
  signalfd_siginfo signal{};
  if (::read(signals_.get(), &signal, sizeof signal) <= 0) return;
  if (signal.ssi_signo == SIGHUP) return on_hangup_();
  ++count_;
  terminated_ = signal.ssi_signo == SIGTERM;
}

std::size_t raise_socket_limit() {
  constexpr rlim_t kept_for_other_uses = 32;
  rlimit limit{};
  ::getrlimit(RLIMIT_NOFILE, &limit);
  const rlimit raised{.rlim_cur = limit.rlim_max, .rlim_max = limit.rlim_max};
  if (::setrlimit(RLIMIT_NOFILE, &raised) == 0) limit = raised;
  return limit.rlim_cur > kept_for_other_uses ? limit.rlim_cur - kept_for_other_uses : 0;
}

void fill_with_random(std::span<std::uint8_t> bytes) {
  if (RAND_bytes(bytes.data(), static_cast<int>(bytes.size())) != 1) {
    throw std::runtime_error("the system gives no random numbers");
  }
}

std::size_t usable_cores() {
  cpu_set_t cores{};
  return ::sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

std::uint64_t system_random() {
  std::array<std::uint8_t, sizeof(std::uint64_t)> bytes{};
  fill_with_random(bytes);
  return std::bit_cast<std::uint64_t>(bytes);
}

}  // namespace tandem::detail::host
