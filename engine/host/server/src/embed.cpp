#include <tandem/embed.hpp>

#include <pthread.h>

#include <atomic>
#include <csignal>
#include <future>
#include <thread>

#include "log.hpp"
#include "service.hpp"
#include "store/inbox.hpp"

namespace tandem {
namespace {

/// usrsctp is one for the whole process, and not made for two threads.
std::atomic_flag one_is_running;

/// While it lives, new threads start with every signal blocked, so that none is meant for them.
class SignalsBlocked {
 public:
  SignalsBlocked() {
    sigset_t all;
    sigfillset(&all);
    ::pthread_sigmask(SIG_BLOCK, &all, &before_);
  }
  SignalsBlocked(const SignalsBlocked&) = delete;
  SignalsBlocked& operator=(const SignalsBlocked&) = delete;
  ~SignalsBlocked() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

 private:
  sigset_t before_{};
};

}  // namespace

class EmbeddedServer::State {
  /// All that the server's thread works on.
  struct Running {
    Running(const detail::Program& program, const detail::host::Config& config)
        : loop(from_seconds(config.server.read_interval_ms.value() / 1000.0)),
          inbox(loop),
          service(loop, program, config, {}) {}

    detail::host::EventLoop loop;
    detail::host::Inbox inbox;
    detail::host::Service service;
    bool stopping = false;
  };

 public:
  State(const detail::Program& program, const EmbedOptions& options) {
    const auto config = detail::host::load_config(program, {options.config_file, options.settings});
    if (one_is_running.test_and_set())
      throw std::runtime_error("an EmbeddedServer is already running in this process");
    try {
      const SignalsBlocked blocked;
      running_ = std::make_unique<Running>(program, config);
      url = running_->service.url();
      inspector_url = running_->service.inspector_url();
      saved_ = std::async(std::launch::async, [this] { return serve(); }).share();
    } catch (...) {
      one_is_running.clear();
      throw;
    }
  }

  void inspect(detail::TypeTag server, const Look& look) {
    if (!running_) return;
    const auto task = std::make_shared<std::packaged_task<void()>>([this, server, &look] {
      for (const detail::host::GameRooms& game : running_->service.lobby().games()) {
        const detail::HostedGame& hosted = *game.config->hosted;
        if (hosted.server->tag != server) continue;
        for (const auto& [key, room] : game.by_code) {
          const std::string code{room->code().spelling()};
          // Its rules have yet to make the rows that they count on.
          if (!room->room().world().started) continue;
          room->room().inspect([&](detail::Simulation& it) { look({hosted.name, code}, it); });
        }
      }
    });
    std::future<void> done = task->get_future();
    running_->inbox.post([task] { (*task)(); });
    while (done.wait_for(100ms) != std::future_status::ready) {
      if (saved_.wait_for(0s) == std::future_status::ready) return;
    }
    done.get();
  }

  bool stop() {
    if (!running_) return saved_.get();
    running_->inbox.post([this] { running_->stopping = true; });
    if (saved_.get()) {
      running_.reset();
    } else {
      abandoned().push_back(std::move(running_));
    }
    one_is_running.clear();
    return saved_.get();
  }

  std::string url;
  std::string inspector_url;

 private:
  /// See `Service::stop`.
  static std::vector<std::unique_ptr<Running>>& abandoned() {
    static auto* const never_destroyed = new std::vector<std::unique_ptr<Running>>;
    return *never_destroyed;
  }

  bool serve() {
    try {
      running_->loop.run_until([this] { return running_->stopping; });
      return running_->service.stop([] { return false; });
    } catch (const std::exception& error) {
      detail::host::log(detail::host::LogLevel::error, "the server has failed: {}", error.what());
      return false;
    }
  }

  std::unique_ptr<Running> running_;  ///< Null once it has stopped.
  std::shared_future<bool> saved_;
};

EmbeddedServer::EmbeddedServer(const detail::Program& program, const EmbedOptions& options)
    : state_(std::make_unique<State>(program, options)) {}

EmbeddedServer::~EmbeddedServer() { stop(); }

const std::string& EmbeddedServer::url() const { return state_->url; }
const std::string& EmbeddedServer::inspector_url() const { return state_->inspector_url; }
void EmbeddedServer::inspect(detail::TypeTag server, const Look& look) {
  state_->inspect(server, look);
}
bool EmbeddedServer::stop() { return state_->stop(); }

}  // namespace tandem
