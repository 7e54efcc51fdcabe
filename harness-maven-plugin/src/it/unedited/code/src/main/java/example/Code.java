package example;

public final class Code {
    private Code() {}

    public static int answer() {
        return 42;
    }
}
