import dev.mark9.Mark9;
import dev.mark9.Task;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** One JVM's trial of the API, for accuracy.py. It prints a line of name, outcome and seconds for each use. */
final class ApiTrial {
    private static String outcome = "";

    public static void main(String[] args) {
        Mark9 mark9 = Mark9.harness().onInconclusive(message -> outcome = "inconclusive");
        List<Integer> list = new ArrayList<>(IntStream.range(0, 1000).boxed().toList());
        Set<Integer> set = new HashSet<>(list);
        Integer key = 500;
        Task inList = Task.of("list", () -> list.contains(key));
        Task inSet = Task.of("set", () -> set.contains(key));
        trial("first-measurement", () -> mark9.measure(inList));
        trial("later-measurement", () -> mark9.measure(inSet));
        trial("set-twice-as-fast", () -> mark9.compare(inList, inSet).assertFasterBy(2));
        trial("list-twice-as-fast", () -> mark9.compare(inSet, inList).assertFasterBy(2));
        trial("identical-not-slower", () -> mark9.compare(inList, Task.of("twin", () -> list.contains(key))).assertNotSlower());
    }

    private static void trial(String name, Runnable use) {
        outcome = "passed";
        long start = System.nanoTime();
        try {
            use.run();
        } catch (AssertionError e) {
            outcome = "failed";
        }
        System.out.println(name + " " + outcome + " " + (System.nanoTime() - start) / 1e9);
    }
}
