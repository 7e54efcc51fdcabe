package example;

public final class Library {
    private Library() {}

    public static void work() throws InterruptedException {
        Thread.sleep(20);
    }

    public static int recent() {
        return 1;
    }
}
