package example;

public final class Library {
    private Library() {}

    public static void work() throws InterruptedException {
        Thread.sleep(1);
    }
}
