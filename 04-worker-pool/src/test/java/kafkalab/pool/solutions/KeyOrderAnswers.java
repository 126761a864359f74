package kafkalab.pool.solutions;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import kafkalab.pool.exercises.KeyOrderExercise.Dispatcher;
import kafkalab.support.exercise.AlsoRight;
import kafkalab.support.exercise.Wrong;

public class KeyOrderAnswers {
    @Wrong("keys are still held")
    public static class NeverForgets implements Dispatcher {
        final Map<String, CompletableFuture<Void>> lastJobs = new ConcurrentHashMap<>();

        @Override
        public void submit(byte[] key, Runnable job, Executor workers) {
            if (key == null) {
                workers.execute(job);
            } else {
                String id = Arrays.toString(key);
                var previous = lastJobs.getOrDefault(id, CompletableFuture.completedFuture(null));
                lastJobs.put(id, previous.thenRunAsync(job, workers));
            }
        }

        @Override
        public int keysHeld() {
            return lastJobs.size();
        }
    }

    @Wrong("and then job 3 came")
    public static class ForgetsTooSoon extends NeverForgets {
        @Override
        public void submit(byte[] key, Runnable job, Executor workers) {
            Runnable thenForget = () -> {
                job.run();
                lastJobs.remove(Arrays.toString(key));
            };
            super.submit(key, thenForget, workers);
        }
    }

    @Wrong("jobs with other keys waited")
    public static class TakesTheHashForTheKey extends KeyOrder {
        @Override
        public void submit(byte[] key, Runnable job, Executor workers) {
            super.submit(
                    key == null
                            ? null
                            : ByteBuffer.allocate(4)
                                    .putInt(Arrays.hashCode(key))
                                    .array(),
                    job,
                    workers);
        }
    }

    @Wrong("the next one with a null key waited")
    public static class TakesNullForAKey extends KeyOrder {
        @Override
        public void submit(byte[] key, Runnable job, Executor workers) {
            super.submit(key == null ? new byte[0] : key, job, workers);
        }
    }

    @Wrong("A key need not be text")
    public static class DecodesTheKey extends KeyOrder {
        @Override
        public void submit(byte[] key, Runnable job, Executor workers) {
            super.submit(key == null ? null : new String(key, UTF_8).getBytes(UTF_8), job, workers);
        }
    }

    @AlsoRight
    public static class DrainsAQueue implements Dispatcher {
        private final Map<String, Queue<Runnable>> waiting = new HashMap<>();

        @Override
        public synchronized void submit(byte[] key, Runnable job, Executor workers) {
            if (key == null) {
                workers.execute(job);
                return;
            }
            String id = HexFormat.of().formatHex(key);
            boolean idle = !waiting.containsKey(id);
            waiting.computeIfAbsent(id, unused -> new ArrayDeque<>()).add(job);
            if (idle) {
                workers.execute(() -> drain(id));
            }
        }

        private void drain(String id) {
            for (Runnable job = next(id); job != null; job = next(id)) {
                job.run();
            }
        }

        private synchronized Runnable next(String id) {
            Runnable job = waiting.get(id).poll();
            if (job == null) {
                waiting.remove(id);
            }
            return job;
        }

        @Override
        public synchronized int keysHeld() {
            return waiting.size();
        }
    }
}
