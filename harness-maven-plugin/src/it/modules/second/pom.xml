<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <parent>
    <groupId>example</groupId>
    <artifactId>modules</artifactId>
    <version>1</version>
  </parent>
  <artifactId>second</artifactId>
  <dependencies>
    <dependency>
      <groupId>example</groupId>
      <artifactId>plain</artifactId>
      <version>1</version>
    </dependency>
  </dependencies>
</project>
