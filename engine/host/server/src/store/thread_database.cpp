#include "store/thread_database.hpp"

#include <thread>

namespace tandem::detail::host {

ThreadDatabase::ThreadDatabase(EventLoop& loop, Connections connections) : finished_(loop) {
  for (std::size_t lane = 0; lane < connections.size(); ++lane) {
    // A busy server must not miss its heartbeats.
    const bool urgent = static_cast<Lane>(lane) == Lane::directory;
    if (connections[lane]) threads_[lane].emplace(std::move(connections[lane]), urgent);
  }
}

void ThreadDatabase::run(Lane lane, Work work, Done done) {
  struct Job {
    Work work;
    Done done;
  };
  std::optional<Thread>& own = threads_[static_cast<std::size_t>(lane)];
  Thread& thread = own ? *own : *threads_.front();
  const bool waits = thread.jobs++ == 0 && lane == Lane::writing;
  auto made = std::make_shared<Job>(Job{std::move(work), std::move(done)});
  thread.worker.add([this, &thread, waits, job = std::move(made)]() mutable {
    // On a shared core, waking this thread may interrupt the tick that handed a save over.
    if (waits) std::this_thread::sleep_for(2ms);
    Outcome outcome = attempt(job->work, *thread.store);
    // A world writes in place to a row that nothing else holds, so the last to let go of a save
    // must be the room's own thread.
    finished_.post([&thread, ended = std::move(job), result = std::move(outcome)] {
      --thread.jobs;
      ended->done(result);
    });
  });
}

}  // namespace tandem::detail::host
