#include <triptych/core/parallel/runner.hpp>

#include <algorithm>
#include <thread>
#include <unordered_map>
#include <vector>

#include <triptych/core/parallel/lock.hpp>

#include "crew.hpp"
#include "pace.hpp"

namespace triptych {

void Task::operator()() const noexcept { board_->help(); }

JobBarrier::~JobBarrier() noexcept(false) {
    if (running_ == nullptr) return;
    detail::FirstError error = running_->join();
    if (std::uncaught_exceptions() == 0) error.rethrow();
}

void JobBarrier::wait() {
    if (running_ == nullptr) return;
    if (running_->isWorker()) {
        reportMisuse({"JobBarrier::wait"}, "called by a worker of the query that it waits for",
                     "wait on the thread that started the query");
    }
    running_->joinUnlessWorker();
}

namespace detail {

void yieldThread() { std::this_thread::yield(); }

// On its own cache lines, because its thread writes to it for every queued change.
struct alignas(64) Chunk {
    CommandQueue queue;
    FirstError error;
    Pace::Clock::duration time{};
};

namespace {

// The chunks that this thread is running, innermost first: a callback may query another World.
struct Shift {
    const ParallelRunner* runner;
    CommandQueue* queue;
    const Shift* outer;
};
thread_local const Shift* currentShift = nullptr;

// A serial query would have given both callers of getOrAdd the same value.
void checkNoSharedAdd(const CommandQueue& chunk, CommandQueue& earlier) {
    for (const Command& command : chunk.waiting()) {
        if (command.kind != Command::Kind::AddAbsent) continue;
        const Command* const other = earlier.latest(command.entity, command.type);
        if (other != nullptr && other->adds()) {
            reportMisuse({"getOrAdd"}, command.entity,
                         "was given the same component by two workers of a parallel query",
                         "change other entities inside world.defer(...)");
        }
    }
}

}  // namespace

// Chunk 0 is what the starting thread does alone, if anything. The others share out the rest.
struct ParallelRunner::Flight {
    explicit Flight(const ParallelRunner& owner) : runner(owner), chunks(1) {}

    void run(std::size_t index, std::size_t begin, std::size_t end, bool timed) noexcept {
        Chunk& chunk = chunks[index];
        const Shift shift{&runner, &chunk.queue, currentShift};
        currentShift = &shift;
        const auto started = timed ? Pace::Clock::now() : Pace::Clock::time_point{};
        chunk.error.attempt([&] { runner.job_->run(begin, end); });
        if (timed) chunk.time += Pace::Clock::now() - started;
        currentShift = shift.outer;
    }

    void runAlone(std::size_t end, bool timed) noexcept {
        run(0, std::exchange(doneAlone, end), end, timed);
    }

    void start(const Launch& launch) {
        if (launch.runsSerially || positions == 0) return runAlone(positions, false);
        pace = &paces[launch.kind];
        if (pace->wasLongLately()) return share();

        runAlone((positions + Pace::partsPerTrial - 1) / Pace::partsPerTrial, true);
        if (chunks[0].error) return;
        if (Pace::isLong(chunks[0].time * Pace::partsPerTrial)) return share();
        runAlone(positions, pace->shouldTimeWhole());
    }

    void share() {
        // Enough that the last chunk leaves the other threads idle only briefly.
        constexpr std::size_t chunksPerThread = 32;
        if (!crew || crew->isInherited()) crew.reset(new Crew(runner.options_));
        const std::size_t threads = crew->threadCount();
        const std::size_t count =
            threads == 1 ? 1 : std::min(positions - doneAlone, threads * chunksPerThread);
        if (chunks.size() <= count) chunks.resize(count + 1);
        sharedChunks = count;
        runner.job_->shareLoans();
        crew->board().post(&runShared, this, count);
        crew->invite(std::min(threads - 1, count));
    }

    static void runShared(void* context, std::size_t index) noexcept {
        Flight& flight = *static_cast<Flight*>(context);
        const auto edge = [&](std::size_t chunk) {
            const std::size_t shared = flight.positions - flight.doneAlone;
            return flight.doneAlone + shared * chunk / flight.sharedChunks;
        };
        flight.run(index + 1, edge(index), edge(index + 1), true);
    }

    void waitForCrew() const {
        if (crew->isInherited()) {
            reportMisuse({"forEachParallel"}, "the process forked while the query was in flight",
                         "wait for the barrier before fork()");
        }
        crew->board().helpAndWait();
        runner.job_->shareLoans();
    }

    const ParallelRunner& runner;
    std::unique_ptr<Crew, Crew::Dismiss> crew;
    std::unordered_map<const void*, Pace> paces;
    std::vector<Chunk> chunks;
    std::size_t chunksToRecycle = 0;
    std::uint64_t gatheredAt = 0;  // the World's queue holds their values until it is next emptied

    // The query in flight.
    std::thread::id starter;
    Pace* pace = nullptr;
    std::size_t positions = 0;
    std::size_t doneAlone = 0;
    std::size_t sharedChunks = 0;
    FirstError failedToStart;
};

ParallelRunner::ParallelRunner(Deferral& deferral, WorldOptions options)
    : deferral_(deferral), options_(options) {}

ParallelRunner::~ParallelRunner() = default;

void* ParallelRunner::roomForJob(std::size_t size, std::size_t alignment) {
    if (!flight_) flight_ = std::make_unique<Flight>(*this);
    jobRoom_.reset();
    return jobRoom_.allocate(size, alignment);
}

// Whatever goes wrong while starting comes out of the join, when nothing is in flight any more.
void ParallelRunner::launch(const Launch& launch, JobBarrier* barrier) {
    Flight& flight = *flight_;
    if (flight.gatheredAt != deferral_.timesEmptied()) {
        while (flight.chunksToRecycle > 0) flight.chunks[--flight.chunksToRecycle].queue.recycle();
    }
    flight.starter = std::this_thread::get_id();
    flight.pace = nullptr;
    flight.positions = launch.positions;
    flight.doneAlone = flight.sharedChunks = 0;

    deferral_.enter();
    job_ = launch.job;
    barrier_ = barrier;
    if (barrier != nullptr) barrier->running_ = this;
    flight.failedToStart.attempt([&] { flight.start(launch); });
    if (barrier == nullptr || flight.failedToStart) join().rethrow();
}

FirstError ParallelRunner::gather() noexcept {
    Flight& flight = *flight_;
    FirstError first = std::exchange(flight.failedToStart, {});
    if (flight.sharedChunks != 0) first.attempt([&] { flight.waitForCrew(); });

    Pace::Clock::duration time{};
    for (std::size_t index = 0; index <= flight.sharedChunks; ++index) {
        Chunk& chunk = flight.chunks[index];
        time += std::exchange(chunk.time, {});
        first.takeFrom(chunk.error);
        if (!chunk.queue.hasWaiting()) continue;
        first.attempt([&] { checkNoSharedAdd(chunk.queue, deferral_.queue()); });
        first.attempt([&] { deferral_.takeFrom(chunk.queue); });
        chunk.queue.clear();  // if there was no memory to splice it
        flight.chunksToRecycle = std::max(flight.chunksToRecycle, index + 1);
        flight.gatheredAt = deferral_.timesEmptied();
    }
    if (flight.pace != nullptr) flight.pace->record(time);
    if (barrier_ != nullptr) std::exchange(barrier_, nullptr)->running_ = nullptr;
    std::exchange(job_, nullptr)->~Job();
    return first;
}

FirstError ParallelRunner::join() noexcept {
    FirstError first = gather();
    if (deferral_.leave()) {
        FirstError later = deferral_.settle();
        first.takeFrom(later);
    }
    return first;
}

void ParallelRunner::joinFlightUnlessWorker() {
    if (workerQueue() != nullptr) return;
    if (barrier_ == nullptr && flight_->starter != std::this_thread::get_id()) {
        reportMisuse({"World"}, "another thread is running a parallel query on it",
                     "use a World from one thread at a time");
    }
    join().rethrow();
}

void ParallelRunner::requireOwnerThread(Operation operation) {
    if (!inFlight()) return;
    joinUnlessWorker();
    if (isWorker()) {
        reportMisuse(operation, "called by a worker of a parallel query",
                     "do it inside world.defer(...)");
    }
}

CommandQueue* ParallelRunner::workerQueue() const {
    for (const Shift* shift = currentShift; shift != nullptr; shift = shift->outer) {
        if (shift->runner == this) return shift->queue;
    }
    return nullptr;
}

void ParallelRunner::stopForGood() noexcept {
    if (!inFlight()) return;
    const bool shared = flight_->sharedChunks != 0;
    const bool forked = shared && flight_->crew->isInherited();
    if (workerQueue() == nullptr && !forked) {
        gather();
        return;
    }
    // This thread's chunk will never end, so no one may wait for it, and the flight is left behind.
    if (shared && !forked) flight_->crew->board().cancelAndWaitForOthers();
    if (barrier_ != nullptr) barrier_->running_ = nullptr;
    job_ = nullptr;
    [[maybe_unused]] const Flight* const abandoned = flight_.release();
}

void ParallelRunner::shrinkToFit() {
    if (!flight_ || deferral_.isApplying()) return;  // the queue may hold the chunks' values
    flight_->chunks = std::vector<Chunk>(1);
    flight_->chunksToRecycle = 0;
}

MemoryUsage ParallelRunner::memoryUsage() const {
    if (!flight_) return {};
    const std::size_t own = sizeof(Flight) + (flight_->crew ? sizeof(Crew) : 0);
    MemoryUsage total = MemoryUsage{own, own} + jobRoom_.memoryUsage() +
                        memoryOfHashMap(flight_->paces) + memoryOf(flight_->chunks);
    for (const Chunk& chunk : flight_->chunks) total += chunk.queue.memoryUsage();
    return total;
}

}  // namespace detail
}  // namespace triptych
