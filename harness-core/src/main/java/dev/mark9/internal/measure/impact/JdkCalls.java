package dev.mark9.internal.measure.impact;

import java.util.regex.Pattern;

/** The methods of the JDK through which code can get to a class or a file that its bytecode does not name, as {@code owner.name}. */
final class JdkCalls {
    static final Pattern BY_NAME = Pattern.compile(
            "java/lang/Class\\.forName|.*(Loader|Lookup)\\.(loadClass|findClass)|java/util/ServiceLoader\\.load.*");

    static final Pattern RESOURCE =
            Pattern.compile("java/lang/(Class|Module)\\.getResource.*|.*Loader\\.(get(System)?Resource.*|resources)");

    static final Pattern REFLECTIVE = Pattern.compile(
            "java/lang/(reflect/Method\\.invoke|(reflect/Constructor|Class)\\.newInstance|invoke/MethodHandles.Lookup\\.(find|unreflect).*|invoke/MethodHandle\\.invoke.*)|.*/Unsafe\\.allocateInstance");

    /** Calls after which the JDK or native code may load any class. */
    static final Pattern OPAQUE = Pattern.compile(
            "java/io/ObjectInput\\w*\\.read(Object|Unshared)|(javax|java/(beans|rmi))/.*|java/sql/DriverManager\\..*|java/util/logging/LogManager\\..*|java/lang/(System|Runtime)\\.load.*|.*\\.define(Hidden)?Class|java/lang/(ProcessBuilder\\.start.*|Runtime\\.exec)");

    static final Pattern READS_FILES = Pattern.compile(
            "java/(io/(File|RandomAccessFile)|nio/(file/|channels/\\w*File)|net/URL|util/(zip/Zip|jar/Jar)File).*");

    private JdkCalls() {}
}
