package example;

public final class Plain {
    private Plain() {}

    public static int answer() {
        return 42;
    }
}
